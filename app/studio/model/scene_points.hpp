#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/parameters.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace zoneplate::studio {

/// The share of a cloud that the scene view draws, laid out for OpenGL.
struct ScenePoints {
    struct Vertex {
        std::array<float, 3> position; ///< From the centre of `bounds`, where floats are precise enough.
        std::array<std::uint8_t, 4> colour;
    };

    /// Takes points 0, stride, 2·stride and so on, as SceneStatistics does.
    ScenePoints(const PointCloud& cloud, const Box& modelBounds, std::size_t stride);

    /// The map from a vertex's position to the panel's frame.
    [[nodiscard]] Transform placement(const Parameters& parameters) const;
    /// The corners of the placed bounding box. Bits 0, 1 and 2 of the index choose the side in x, y and z.
    [[nodiscard]] std::array<Vec3, 8> corners(const Parameters& parameters) const;
    /// The depth of the surface that a viewer sees at a place on the panel, if a point lies within `radius` of it.
    [[nodiscard]] std::optional<double> depthAt(Vec2 place, double radius, const Parameters& parameters) const;

    Box bounds; ///< Of the whole cloud, in the file's coordinates.
    std::vector<Vertex> vertices;
};

} // namespace zoneplate::studio
