#pragma once

#include "zoneplate/cloud/point_cloud.hpp"

#include <cmath>
#include <cstdint>
#include <span>

// What every reader does to the values as they were stored.
namespace zoneplate {

enum class ColourStorage : std::uint8_t { Byte, WideInteger, Real };

/// Brings stored colours to 0..1. Files put 8-bit values in 16-bit and real fields, and text files put reals in
/// integer fields, so the full scale is decided from the values of the whole file.
void normaliseColours(std::span<Colour> colours, ColourStorage storage);

inline bool isFinite(const Vec3& point) {
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

constexpr bool holds(const Box& box, const Vec3& point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y &&
           point.z >= box.min.z && point.z <= box.max.z;
}

/// Removes the points outside the box, keeping the order, and returns how many they were.
std::size_t dropPointsOutside(PointCloud& cloud, const Box& box);

/// Removes the points with any value that is not finite, keeping the order, and counts them.
void dropNonFinitePoints(PointCloud& cloud);

} // namespace zoneplate
