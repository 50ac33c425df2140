#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/encoding/levels.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Turns a field, which already has its carrier, into what a panel takes.
DeviceHologram encode(Context& context, const DeviceField& field, const Optics& optics, const Parameters& parameters,
                      const Control& control);

} // namespace zoneplate::ZONEPLATE_BACKEND
