#include "model/figures.hpp"

#include "model/lens_figures.hpp"
#include "model/picture.hpp"
#include "model/shown_optics.hpp"
#include "model/text.hpp"
#include "zoneplate/core/optics.hpp"

#include <cmath>

namespace zoneplate::studio {
namespace {

/// One value if it is the same in x and y, and otherwise both.
QString inXAndY(const QString& x, const QString& y) {
    return x == y ? x : x + " × " + y;
}

FactSection panelFigures(const Parameters& parameters, const Optics& optics) {
    const Channel& first = optics.channels.front();
    const auto finest = [](const Axis& axis) { return showLength(axis.pitch / axis.bandwidth); };
    return {"Panel",
            {{"Size",
              showLengths({parameters.size.width * parameters.pitch.x, parameters.size.height * parameters.pitch.y})},
             {"Finest detail", inXAndY(finest(first.x), finest(first.y)),
              "Pitch over bandwidth: the width of a point that lights its whole cone."}}};
}

FactSection viewingAngles(const Optics& optics) {
    FactSection section{"Viewing angle"};
    const auto angle = [](const Axis& axis) { return showAngle(2 * std::asin(axis.sine)); };
    for (const Channel& channel : optics.channels) {
        section.facts.push_back({showLength(channel.wavelength, 5), inXAndY(angle(channel.x), angle(channel.y)),
                                 "The whole angle of the cone of light, 2·asin(bandwidth·λ / 2·pitch)."});
    }
    return section;
}

FactSection depthsOfFocus(const Optics& optics) {
    FactSection section{"Depth of focus"};
    for (const Channel& channel : optics.channels) {
        const double sine = std::max(channel.x.sine, channel.y.sine);
        section.facts.push_back({showLength(channel.wavelength, 5), showLength(channel.wavelength / (sine * sine)),
                                 "λ / NA², for a point whose whole cone falls on the panel."});
    }
    return section;
}

FactSection sceneFigures(const SceneStatistics& scene, const PointCloud& cloud) {
    const Vec3 extent = scene.bounds.extent();
    const Vec3 bulk = scene.bulk.extent();
    FactSection section{
        "Scene",
        {{"Points", showCount(scene.points)},
         {"Out of reach", showCount(scene.pointsOutOfReach),
          "Points whose cone of light misses the panel at every wavelength."},
         {"Size", showLengths({extent.x, extent.y})},
         {"Bulk", showLengths({bulk.x, bulk.y}), "The size without the outermost 1% of the points at each side."}}};
    if (cloud.droppedPoints > 0) {
        section.facts.push_back(
            {"Not finite", showCount(cloud.droppedPoints), "Points in the file that had to be left out."});
    }
    return section;
}

FactSection depthFigures(const SceneStatistics& scene) {
    const auto span = [](double from, double to) { return showLength(from, 4) + " to " + showLength(to, 4); };
    return {"Depths",
            {{"Points", span(scene.bounds.min.z, scene.bounds.max.z),
              "From the nearest to the farthest, which are the ends of the histogram."},
             {"Light", span(scene.light.nearest, scene.light.farthest),
              "Nine tenths of the light starts between these depths."},
             {"Median", showLength(scene.light.middle, 4), "Half of the light starts in front of this depth."}},
            scene.depths.counts};
}

FactSection valueRanges(const std::map<View, Frame>& frames) {
    FactSection section{"Values shown"};
    for (const auto& [view, frame] : frames) {
        section.facts.push_back({view == View::Reconstruction ? "Intensity" : viewName(view),
                                 QString("%1 to %2").arg(frame.lowest, 0, 'g', 3).arg(frame.highest, 0, 'g', 3),
                                 "The lowest and the highest value of the image, at any wavelength."});
    }
    return section;
}

FactSection memoryFigures(const Outcome& outcome) {
    const Parameters& parameters = outcome.request.parameters;
    const std::size_t samples = parameters.size.area() * parameters.wavelengths.size();
    const bool known = !outcome.preview && outcome.report.peakMemory > 0;
    return {"Memory",
            {{"Field", showBytes(samples * sizeof(std::complex<float>)), "The complex field, in single precision."},
             {"Peak", known ? showBytes(outcome.report.peakMemory) : "–",
              "The most that the latest hologram needed on the computing device."}}};
}

} // namespace

Facts derivedFigures(const Outcome& outcome) {
    const Parameters& parameters = outcome.request.parameters;
    const Optics optics = shownOptics(parameters);
    Facts facts = parameters.focalLength
                      ? spotFigures(parameters)
                      : Facts{panelFigures(parameters, optics), viewingAngles(optics), depthsOfFocus(optics)};
    std::ranges::copy(irisFigures(parameters), std::inserter(facts, facts.begin() + 1));
    if (outcome.scene) {
        facts.push_back(sceneFigures(*outcome.scene, *outcome.request.source.cloud));
        facts.push_back(depthFigures(*outcome.scene));
    }
    if (!outcome.frames.empty()) {
        facts.push_back(valueRanges(outcome.frames));
    }
    facts.push_back(memoryFigures(outcome));
    return facts;
}

FactSection stageTimes(const Outcome& outcome) {
    FactSection section{outcome.preview ? "Time per stage (preview)" : "Time per stage"};
    for (const StageTime& time : outcome.report.times) {
        section.facts.push_back({asSentence(QString::fromStdString(time.stage)), showDuration(time.milliseconds),
                                 "The latest run of this stage."});
    }
    section.facts.push_back({"Latest update", showDuration(outcome.milliseconds),
                             "From request to pictures. Only stages whose inputs changed are run again."});
    return section;
}

} // namespace zoneplate::studio
