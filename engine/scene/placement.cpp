#include "zoneplate/scene/placement.hpp"

#include "zoneplate/core/optics.hpp"

#include <cmath>

namespace zoneplate {
namespace {

constexpr double kPanelFill = 0.8;
// In units of the panel's longer side. It keeps a corridor or a street from reaching through the panel.
constexpr double kDeepestFit = 2;

void rotatePair(Vec3& first, Vec3& second, double angle) {
    const Vec3 turned = std::cos(angle) * first - std::sin(angle) * second;
    second = std::sin(angle) * first + std::cos(angle) * second;
    first = turned;
}

/// Metres a unit. It ignores the rotation, so that a model keeps its size while it is turned.
double fittingScale(const Box& bounds, const Parameters& parameters) {
    // Behind a lens, a model goes into the middle half of the field, where the pixels' envelope is high.
    const double fill = parameters.focalLength ? 0.5 : kPanelFill;
    const double width = parameters.size.width * picturePitch(parameters).x;
    const double height = parameters.size.height * picturePitch(parameters).y;
    double deepest = kDeepestFit * std::max(width, height);
    if (const double lens = parameters.focalLength.value_or(0); lens > 0) {
        // A spot's defocus then takes up a quarter of the field, at most.
        deepest = std::min(width / (parameters.size.width * parameters.pitch.x),
                           height / (parameters.size.height * parameters.pitch.y)) *
                  lens / 2;
    }
    const Vec3 extent = bounds.extent();
    const double unitsPerMetre = std::max({extent.x / (fill * width), extent.y / (fill * height), extent.z / deepest});
    return unitsPerMetre > 0 ? 1 / unitsPerMetre : 1;
}

} // namespace

Transform placementTransform(const Box& cloudBounds, const Parameters& parameters) {
    const Box bounds = parameters.bounds.value_or(cloudBounds);
    const bool fit = parameters.placement == Placement::Fit;
    const Vec3 scale = (fit ? fittingScale(bounds, wholePanel(parameters)) : 1) * parameters.scale;
    Transform transform{.pivot = bounds.centre(), .rowX{scale.x, 0, 0}, .rowY{0, scale.y, 0}, .rowZ{0, 0, scale.z}};
    rotatePair(transform.rowY, transform.rowZ, parameters.rotation.x);
    rotatePair(transform.rowZ, transform.rowX, parameters.rotation.y);
    rotatePair(transform.rowX, transform.rowY, parameters.rotation.z);

    if (fit) {
        transform.rowZ = -1 * transform.rowZ;
        transform.shift.z = parameters.focalLength ? 0 : parameters.distance;
    } else if (parameters.rotation == Vec3{}) {
        // Going by way of the centre would round the coordinates.
        transform.pivot = {};
    } else {
        transform.shift = {scale.x * transform.pivot.x, scale.y * transform.pivot.y, scale.z * transform.pivot.z};
    }
    if (parameters.placement == Placement::Openholo) {
        // Its optical axis lies one column to the right of ours.
        transform.shift = transform.shift + Vec3{parameters.pitch.x, 0, parameters.distance};
    }
    transform.shift = transform.shift + parameters.offset;
    return transform;
}

} // namespace zoneplate
