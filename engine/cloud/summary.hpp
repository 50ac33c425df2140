#pragma once

#include "zoneplate/cloud/point_cloud.hpp"

#include <optional>

namespace zoneplate {

struct CloudSummary {
    Box bounds;                       ///< In the file's coordinates.
    std::optional<Colour> meanColour; ///< Of the stored values, with no gamma conversion.
};

CloudSummary summarise(const PointCloud& cloud);

} // namespace zoneplate
