#pragma once

#include "zoneplate/core/geometry.hpp"

#include <cstddef>
#include <vector>

namespace zoneplate {

/// 0 to 1, as the file stores it: sRGB, not linear light.
struct Colour {
    float red = 0;
    float green = 0;
    float blue = 0;

    bool operator==(const Colour&) const = default;
};

/// Points in their file's own coordinates. Each attribute is empty or has a value for every position, and every
/// value is finite.
struct PointCloud {
    std::vector<Vec3> positions;
    std::vector<Colour> colours;
    std::vector<double> amplitudes;
    std::vector<double> phases;    ///< Radians.
    std::size_t droppedPoints = 0; ///< Stored in the file, but left out because a value was not finite.

    [[nodiscard]] std::size_t size() const { return positions.size(); }
};

} // namespace zoneplate
