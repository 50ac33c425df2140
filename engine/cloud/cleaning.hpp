#pragma once

#include "zoneplate/cloud/point_cloud.hpp"

#include <cstdint>
#include <span>

// What every reader does to the values as they were stored.
namespace zoneplate {

enum class ColourStorage : std::uint8_t { Byte, WideInteger, Real };

/// Brings stored colours to 0..1. Files put 8-bit values in 16-bit and real fields, and text files put reals in
/// integer fields, so the full scale is decided from the values of the whole file.
void normaliseColours(std::span<Colour> colours, ColourStorage storage);

/// Removes the points with any value that is not finite, keeping the order, and counts them.
void dropNonFinitePoints(PointCloud& cloud);

} // namespace zoneplate
