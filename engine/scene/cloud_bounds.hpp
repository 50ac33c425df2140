#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/scene/device_cloud.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// In the file's coordinates. Throws ParameterError if a point has a value that is not finite.
Box cloudBounds(Context& context, DeviceCloud& cloud);

} // namespace zoneplate::ZONEPLATE_BACKEND
