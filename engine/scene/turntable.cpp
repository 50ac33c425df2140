#include "zoneplate/scene/turntable.hpp"

#include "zoneplate/scene/placement.hpp"

#include <cmath>

namespace zoneplate {
namespace {

Transform turnedBy(const Vec3& rotation) {
    return placementTransform({{}, {}}, {.placement = Placement::Raw, .rotation = rotation});
}

double across(const Vec3& offset) {
    return std::sqrt(offset.x * offset.x + offset.z * offset.z);
}

} // namespace

void Footprint::include(const Footprint& other) {
    const Footprint own = box.empty() ? other : *this;
    box.include(other.box);
    const auto reach = [this](const Footprint& part) { return part.radius + across(part.box.centre() - box.centre()); };
    radius = std::min(std::max(reach(own), reach(other)), across(box.extent()) / 2);
}

Footprint footprintOf(const PointCloud& cloud) {
    Footprint footprint;
    for (const Vec3& point : cloud.positions) {
        footprint.box.include(point);
    }
    const Vec3 centre = footprint.box.centre();
    for (const Vec3& point : cloud.positions) {
        footprint.radius = std::max(footprint.radius, across(point - centre));
    }
    return footprint;
}

Box sweptBox(const Footprint& footprint, const Vec3& rotation) {
    const auto reach = [&](const Vec3& axis) {
        return std::abs(axis.y) * footprint.box.extent().y / 2 + across(axis) * footprint.radius;
    };
    const Transform view = turnedBy(rotation);
    const Vec3 half{reach(view.rowX), reach(view.rowY), reach(view.rowZ)};
    return {footprint.box.centre() - half, footprint.box.centre() + half};
}

Vec3 rotationAfterSpin(double spin, const Vec3& rotation) {
    if (rotation.x == 0 || spin == 0) {
        return {rotation.x, std::remainder(rotation.y + spin, 2 * kPi), rotation.z};
    }
    const Transform first = turnedBy({0, spin, 0});
    const Transform second = turnedBy(rotation);
    const Vec3 x = second(first({1, 0, 0}));
    // Only the turns about y and z move the x axis. What they leave over is the turn about x, also at the poles.
    Vec3 angles{0, std::atan2(-x.z, std::hypot(x.x, x.y)), std::atan2(x.y, x.x)};
    const Transform rest = turnedBy(angles);
    const Vec3 y = second(first({0, 1, 0}));
    angles.x = std::atan2(dot(y, rest({0, 0, 1})), dot(y, rest({0, 1, 0})));
    return angles;
}

} // namespace zoneplate
