#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/parameters.hpp"
#include "zoneplate/scene/device_cloud.hpp"
#include "zoneplate/statistics/statistics.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

SceneStatistics measureScene(Context& context, DeviceCloud& cloud, const Box& modelBounds,
                             const Parameters& parameters);

} // namespace zoneplate::ZONEPLATE_BACKEND
