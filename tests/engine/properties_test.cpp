#include "support/awkward_scenes.hpp"
#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/recipe.hpp"

#include <QTest>
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

constexpr std::size_t kMemory = 1'000'000'000;
// A wavelength with less than this share of the light only grazes the panel, and is judged against the light of all.
constexpr double kGrazingWavelength = 1e-2;

/// What is wrong with a case; empty if nothing is.
using Fault = std::string;

double energyOf(const Plane& plane) {
    return std::transform_reduce(plane.begin(), plane.end(), 0.0, std::plus(),
                                 [](const std::complex<double>& sample) { return std::norm(sample); });
}

std::vector<Plane> expectedPlanes(const AwkwardScene& scene) {
    std::vector<Plane> planes;
    for (const Channel& channel : resolveOptics(scene.parameters).channels) {
        planes.push_back(
            (scene.parameters.method == Method::Direct ? directField : spectralField)(scene.sources, channel));
    }
    return planes;
}

Fault judgeField(const AwkwardScene& scene, const Field& field) {
    if (scene.shape == CloudShape::OutOfView) {
        return "a cloud that is out of view was not refused";
    }
    const std::vector<Plane> expected = expectedPlanes(scene);
    const double total = std::transform_reduce(expected.begin(), expected.end(), 0.0, std::plus(), energyOf);
    for (int channel = 0; channel < std::ssize(expected); ++channel) {
        Plane difference = planeOf(field, channel);
        std::ranges::transform(difference, expected[channel], difference.begin(), std::minus());
        const double own = energyOf(expected[channel]);
        const double error = std::sqrt(energyOf(difference) / (own < kGrazingWavelength * total ? total : own));
        if (!(error <= scene.parameters.tolerance)) {
            return fmt::format("wavelength {} is off by {:.3g}", channel + 1, error);
        }
    }
    return {};
}

Fault judgeRefusal(const AwkwardScene& scene, const SceneError& refusal) {
    if (scene.shape == CloudShape::OutOfView) {
        return std::string_view(refusal.what()).starts_with("no light reaches")
                   ? ""
                   : fmt::format("refused for the wrong reason: {}", refusal.what());
    }
    // By Parseval, a point's samples on an endless panel add up to |w|² times the area of the band, over that of a
    // pixel.
    const Channel channel = resolveOptics(scene.parameters).channels.front();
    double emitted = 0;
    for (const Source& source : scene.sources) {
        emitted += std::norm(source.weight) * channel.x.bandwidth * channel.y.bandwidth /
                   std::pow(channel.x.pitch * channel.y.pitch, 2);
    }
    const double share = energyOf(expectedPlanes(scene).front()) / emitted;
    // Errors grow with the light emitted, so a method cannot do better than its tightest tolerance of that.
    const double tightest = scene.parameters.method == Method::Spectral ? 1e-5 : 1e-9;
    if (scene.parameters.tolerance * std::sqrt(share) <= tightest) {
        return {};
    }
    return fmt::format("refused with {:.3g} of its light on the panel: {}", share, refusal.what());
}

/// Turns the scene's points into a model, and draws what is to be made of it.
Parameters drawImaging(Dice& dice, const AwkwardScene& scene) {
    Parameters parameters = scene.parameters;
    const Axis axis = resolveOptics(parameters).channels.back().x;
    parameters.placement = Placement::Fit;
    parameters.distance = std::clamp(dice.pick({0.0, 20.0, -20.0, 70.0}) * axis.pitch / axis.sine, -10.0, 10.0);
    parameters.bandwidth.reset();
    parameters.tolerance = 1e-3;
    parameters.encoding = static_cast<Encoding>(dice.below(parameterSpec("encoding").choices.size()));
    if (parameters.encoding == Encoding::WeightedGs) {
        parameters.focalLength = 0.1;
        parameters.distance = 0;
    }
    parameters.bits = dice.pick({Bits::Eight, Bits::Eight, Bits::Sixteen, Bits::Float});
    parameters.iterations = 2;
    parameters.surfaces = !dice.oneIn(4);
    parameters.occlusion = !dice.oneIn(4);
    return parameters;
}

Fault judgeImages(Pipeline& pipeline, const Parameters& parameters) {
    const auto finite = [](auto value) { return std::isfinite(value); };
    for (const View view : {View::Phase, View::Amplitude, View::Spectrum, View::Encoded, View::Reconstruction}) {
        const Frame frame = pipeline.frame(view, parameters);
        if (!std::ranges::all_of(frame.download().samples, finite) || !(frame.white > 0 && finite(frame.white))) {
            return fmt::format("view {} is not finite", static_cast<int>(view));
        }
        // A phase of zero is black, and a few pixels may well all have it.
        const bool showsPhase =
            view == View::Phase || (view == View::Encoded && recipeOf(parameters.encoding).phasePanel);
        if (!showsPhase && !(frame.highest > 0)) {
            return fmt::format("view {} is blank", static_cast<int>(view));
        }
    }
    if (!std::ranges::all_of(pipeline.power(parameters), finite)) {
        return "a laser power is not finite";
    }
    for (const Quality& quality : pipeline.quality(parameters)) {
        if (std::isnan(quality.signalToNoise) || !finite(quality.efficiency)) {
            return "a figure of quality is not a number";
        }
    }
    return {};
}

/// Judges a case for each seed, and names every one that fails. `judge` sets the description before it starts.
void forEachCase(int count, const std::function<Fault(Dice&, std::string& description)>& judge) {
    int faults = 0;
    for (int seed = firstSeed(); seed < firstSeed() + count; ++seed) {
        Dice dice(seed);
        std::string description;
        if (const Fault fault = judge(dice, description); !fault.empty()) {
            qWarning("seed %d: %s: %s", seed, fault.c_str(), description.c_str());
            ++faults;
        }
    }
    QCOMPARE(faults, 0);
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fieldsKeepTheirToleranceOrAreRefused_data() { addMethodRows(); }
    void fieldsKeepTheirToleranceOrAreRefused() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Method, method);
        Pipeline pipeline(device);
        const int cases = caseCount(150);
        int tooLarge = 0;
        forEachCase(cases, [&](Dice& dice, std::string& description) {
            AwkwardScene scene = drawAwkwardScene(dice, method, 9);
            description = scene.description();
            scene.parameters.memory = kMemory;
            pipeline.setCloud(std::make_shared<PointCloud>(cloudOf(scene.sources)));
            try {
                return judgeField(scene, pipeline.field(scene.parameters));
            } catch (const SceneError& refusal) {
                return judgeRefusal(scene, refusal);
            } catch (const OutOfMemoryError&) {
                ++tooLarge;
                return Fault();
            }
        });
        ZONEPLATE_AT_MOST(tooLarge, 1 + cases / 20.0);
    }

    void imagesAreFiniteAndLitOrRefused_data() { addMethodRows(); }
    void imagesAreFiniteAndLitOrRefused() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Method, method);
        Pipeline pipeline(device);
        const int cases = caseCount(80);
        int refused = 0;
        forEachCase(cases, [&](Dice& dice, std::string& description) {
            AwkwardScene scene = drawAwkwardScene(dice, method, 400);
            scene.parameters = drawImaging(dice, scene);
            description = scene.description();
            scene.parameters.memory = kMemory;
            pipeline.setCloud(std::make_shared<PointCloud>(PointCloud{cloudOf(scene.sources).positions}));
            try {
                return judgeImages(pipeline, scene.parameters);
            } catch (const Error&) {
                ++refused;
                return Fault();
            }
        });
        ZONEPLATE_AT_MOST(refused, 1 + cases / 3.0);
    }
};

ZONEPLATE_SUITE(properties, PropertiesTest)
#include "properties_test.moc"
