#include "model/scene_points.hpp"

#include "zoneplate/scene/placement.hpp"

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr Colour kUncoloured{0.64F, 0.71F, 0.8F};

std::uint8_t toByte(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
}

} // namespace

ScenePoints::ScenePoints(const PointCloud& cloud, const Box& modelBounds, std::size_t stride) : bounds(modelBounds) {
    vertices.reserve(cloud.size() / stride + 1);
    for (std::size_t index = 0; index < cloud.size(); index += stride) {
        const Vec3 local = cloud.positions[index] - bounds.centre();
        const Colour colour = cloud.colours.empty() ? kUncoloured : cloud.colours[index];
        vertices.push_back({{static_cast<float>(local.x), static_cast<float>(local.y), static_cast<float>(local.z)},
                            {toByte(colour.red), toByte(colour.green), toByte(colour.blue), 255}});
    }
}

Transform ScenePoints::placement(const Parameters& parameters) const {
    Transform transform = placementTransform(bounds, parameters);
    transform.shift = transform(bounds.centre());
    transform.pivot = {};
    return transform;
}

std::array<Vec3, 8> ScenePoints::corners(const Parameters& parameters) const {
    const Transform place = placement(parameters);
    const Vec3 half = 0.5 * bounds.extent();
    std::array<Vec3, 8> result;
    for (unsigned index = 0; index < result.size(); ++index) {
        const auto side = [index](unsigned bit) { return (index & bit) != 0 ? 1 : -1; };
        result[index] = place({side(1) * half.x, side(2) * half.y, side(4) * half.z});
    }
    return result;
}

std::optional<double> ScenePoints::depthAt(Vec2 place, double radius, const Parameters& parameters) const {
    // Rings of doubling radius: the innermost that holds a point decides, and within it the frontmost point.
    std::array<double, 3> front{kInfinity, kInfinity, kInfinity};
    const Transform transform = placement(parameters);
    for (const Vertex& vertex : vertices) {
        const Vec3 point = transform({vertex.position[0], vertex.position[1], vertex.position[2]});
        const Vec3 miss{point.x - place.x, point.y - place.y, 0};
        double reach = radius * radius;
        for (auto ring = front.rbegin(); ring != front.rend() && dot(miss, miss) <= reach; ++ring, reach /= 4) {
            *ring = std::min(*ring, point.z);
        }
    }
    const auto* const found = std::ranges::find_if(front, [](double depth) { return std::isfinite(depth); });
    return found == front.end() ? std::nullopt : std::optional(*found);
}

} // namespace zoneplate::studio
