#pragma once

#include "zoneplate/cloud/model.hpp"

#include <array>

namespace zoneplate {

struct Triangle {
    std::size_t face = 0;
    std::array<std::size_t, 3> corners{}; ///< Indices into Surface::corners.
    double area = 0;
};

/// Private. Cuts every face, convex or not, into triangles, and gives those whose area is finite and not zero.
std::vector<Triangle> triangulate(const Surface& surface, std::span<const Vec3> positions);

} // namespace zoneplate
