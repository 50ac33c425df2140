#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/device_field.hpp"
#include "zoneplate/scene/device_cloud.hpp"

#include <string>

namespace zoneplate {

struct Synthesis {
    DeviceField field;
    std::string plan;
};

namespace ZONEPLATE_BACKEND {

/// The field of a placed cloud, within the tolerance. Throws SceneError if no light reaches the panel, or so little
/// that the tolerance cannot be kept.
Synthesis synthesise(Context& context, PointSource& cloud, const Transform& transform, const Parameters& parameters,
                     const Optics& optics, const Control& control);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
