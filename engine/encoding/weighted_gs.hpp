#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/encoding/levels.hpp"
#include "zoneplate/scene/device_cloud.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Weighted Gerchberg–Saxton: a phase-only pattern that gives each spot its share of the light on the modelled panel.
/// The parameters must have a focal length.
DeviceHologram weightedGs(Context& context, PointSource& cloud, const Transform& transform,
                          const Parameters& parameters, const Optics& optics, const Control& control);

} // namespace zoneplate::ZONEPLATE_BACKEND
