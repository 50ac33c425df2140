#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"
#include "zoneplate/statistics/statistics.hpp"

#include <span>

namespace zoneplate {

struct FrameStatistics {
    float lowest = 0;
    float highest = 0;
    std::vector<Histogram> histograms;
};

namespace ZONEPLATE_BACKEND {

/// The histograms, one for each plane, run from 0 to `white` or to where only highlights are left, whichever is higher.
FrameStatistics measureFrame(Context& context, std::span<const float> samples, int planes, float white);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
