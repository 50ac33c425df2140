#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/encoding/levels.hpp"
#include "zoneplate/propagation/brightness.hpp"
#include "zoneplate/propagation/device_field.hpp"

#include <span>

namespace zoneplate::ZONEPLATE_BACKEND {

/// Turns a field, which already has its carrier, into what a panel takes. For a tile, `ofPanel` has the brightness of
/// all tiles at each wavelength, so that they share one scale; if it is empty, the field sets its own.
DeviceHologram encode(Context& context, const DeviceField& field, const Optics& optics, const Parameters& parameters,
                      std::span<const Brightness> ofPanel, const Control& control);

} // namespace zoneplate::ZONEPLATE_BACKEND
