#pragma once

#include "zoneplate/core/geometry.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace zoneplate {

/// Counts in equal bins from `low` to `high`. Values outside go to the end bins.
struct Histogram {
    double low = 0;
    double high = 0;
    std::vector<std::uint64_t> counts;

    bool operator==(const Histogram&) const = default;
};

/// The depths in front of which 5%, half and 95% of the light starts: where there is something to focus on.
struct LightDepths {
    double nearest = 0;
    double middle = 0;
    double farthest = 0;

    bool operator==(const LightDepths&) const = default;
};

/// The cloud as placed in front of or behind the panel.
struct SceneStatistics {
    std::size_t points = 0;
    std::size_t pointsOutOfReach = 0; ///< Their cone of light misses the panel at every wavelength.
    Box modelBounds;                  ///< In the file's coordinates.
    Box bounds;                       ///< In the panel's frame.
    Histogram depths;
    /// For points 0, stride, 2·stride and so on: 1 if out of reach, else 0. Few enough to draw.
    std::vector<std::uint8_t> outOfReach;
    std::size_t stride = 1;

    // The figures above are exact. These come from a fixed sample of the points, and pass over the outermost 1% at each
    // end of an axis, where a scan's stray points are.
    Box bulk;          ///< In the panel's frame.
    LightDepths light; ///< Of the points within reach; if those are all dark, every point counts the same.

    bool operator==(const SceneStatistics&) const = default;
};

} // namespace zoneplate
