#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The intensity at depth `focus`, on the panel's own grid and following the carrier: a plane for each wavelength.
Buffer<float> reconstruct(Context& context, const DeviceField& field, const Optics& optics, double focus,
                          const Control& control);

/// 8-bit sRGB with `white` at 255: one grey plane for a lone wavelength, or else red, green and blue.
Buffer<std::uint8_t> develop(Context& context, const float* intensity, const Optics& optics, float white);

} // namespace zoneplate::ZONEPLATE_BACKEND
