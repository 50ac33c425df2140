#include "model/scene_guides.hpp"

#include "model/shown_optics.hpp"
#include "zoneplate/core/spot_range.hpp"

#include <cmath>

namespace zoneplate::studio {
namespace {

using Quad = std::array<Vec3, 4>;

ScenePoints::Vertex vertex(const Vec3& point, const QColor& colour, double opacity) {
    const auto byte = [](double value) { return static_cast<std::uint8_t>(value); };
    return {{static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)},
            {byte(colour.red()), byte(colour.green()), byte(colour.blue()), byte(colour.alpha() * opacity)}};
}

void addLine(SceneGuides& guides, const Vec3& from, const Vec3& to, const QColor& colour, double opacity = 1) {
    guides.lines.insert(guides.lines.end(), {vertex(from, colour, opacity), vertex(to, colour, opacity)});
}

void addQuad(SceneGuides& guides, const Quad& quad, const QColor& colour, double edgeOpacity, double fillOpacity) {
    for (std::size_t corner = 0; corner < quad.size(); ++corner) {
        addLine(guides, quad[corner], quad[(corner + 1) % quad.size()], colour, edgeOpacity);
    }
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) {
        guides.triangles.push_back(vertex(quad[corner], colour, fillOpacity));
    }
}

Quad rectangle(const Vec3& middle, double halfWidth, double halfHeight) {
    return {middle + Vec3{-halfWidth, -halfHeight, 0}, middle + Vec3{halfWidth, -halfHeight, 0},
            middle + Vec3{halfWidth, halfHeight, 0}, middle + Vec3{-halfWidth, halfHeight, 0}};
}

/// The part of the plane at this depth that spots can lie in. Past the depth at which none is left, it stays there.
Quad spotsAt(const SpotRange& range, double depth) {
    const double last = std::min(range.halfSize.x / range.narrowing.x, range.halfSize.y / range.narrowing.y);
    const double z = std::clamp(depth, -last, last);
    return rectangle({range.middle.x, range.middle.y, z}, range.halfSize.x - std::abs(z) * range.narrowing.x,
                     range.halfSize.y - std::abs(z) * range.narrowing.y);
}

/// The part of the plane at this depth from which light of the longest reach still finds the panel.
Quad reachAt(const Optics& optics, double depth) {
    Box reach;
    for (const Channel& channel : optics.channels) {
        const auto half = [&](const Axis& axis) {
            return axis.pixels * axis.pitch / 2 + std::abs(depth) * std::tan(std::asin(axis.sine));
        };
        reach.include(Vec3{half(channel.x), half(channel.y), depth});
    }
    return rectangle({0, 0, depth}, reach.max.x, reach.max.y);
}

void addCone(SceneGuides& guides, const Quad& panel, const Quad& end, const QColor& colour) {
    for (std::size_t corner = 0; corner < panel.size(); ++corner) {
        const std::size_t next = (corner + 1) % panel.size();
        addQuad(guides, {panel[corner], panel[next], end[next], end[corner]}, colour, 0.3, 0.035);
    }
    guides.outline.insert(guides.outline.end(), end.begin(), end.end());
}

/// A floor under everything, ruled at a round length.
void addGrid(SceneGuides& guides, const QColor& colour) {
    Box all;
    for (const Vec3& point : guides.outline) {
        all.include(point);
    }
    const double step = std::pow(10, std::ceil(std::log10(std::max(all.extent().x, all.extent().z) / 30)));
    const auto below = [step](double value) { return std::floor(value / step); };
    const Vec3 first = step * Vec3{below(all.min.x), 0, below(all.min.z)} + Vec3{0, all.min.y, 0};
    const auto columns = static_cast<int>(-below(-all.max.x) - below(all.min.x));
    const auto rows = static_cast<int>(-below(-all.max.z) - below(all.min.z));
    for (int column = 0; column <= columns; ++column) {
        addLine(guides, first + Vec3{column * step, 0, 0}, first + Vec3{column * step, 0, rows * step}, colour);
    }
    for (int row = 0; row <= rows; ++row) {
        addLine(guides, first + Vec3{0, 0, row * step}, first + Vec3{columns * step, 0, row * step}, colour);
    }
    guides.gridStep = step;
}

} // namespace

SceneGuides::SceneGuides(const Parameters& parameters, const std::array<Vec3, 8>& object, std::optional<double> focus,
                         const Colours& colours) {
    const Optics optics = shownOptics(parameters);
    const auto section = [&](double depth) {
        return parameters.focalLength ? spotsAt(spotRange(optics, *parameters.focalLength), depth)
                                      : reachAt(optics, depth);
    };
    const Quad panel = section(0); // Behind a lens, the field in its focal plane.
    outline.assign(panel.begin(), panel.end());
    outline.insert(outline.end(), object.begin(), object.end());

    const auto [nearest, farthest] = std::ranges::minmax(object, {}, &Vec3::z);
    if (farthest.z > 0) {
        addCone(*this, panel, section(farthest.z), colours.cone);
    }
    if (nearest.z < 0) {
        addCone(*this, panel, section(nearest.z), colours.cone);
    }
    addGrid(*this, colours.grid);
    addQuad(*this, panel, colours.panel, 1, parameters.focalLength ? 0.06 : 0.25);
    if (focus) {
        addQuad(*this, section(*focus), colours.focus, 0.8, 0.04);
    }
    for (unsigned corner = 0; corner < object.size() && colours.box.alpha() > 0; ++corner) {
        for (const unsigned bit : {1U, 2U, 4U}) {
            if ((corner & bit) == 0) {
                addLine(*this, object[corner], object[corner | bit], colours.box);
            }
        }
    }
}

} // namespace zoneplate::studio
