#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/parameters.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The 8-bit levels of the hologram, a plane for each wavelength, flipped as asked.
/// Phase is round(256·φ/2π) mod 256. Amplitude is linear, with the largest of any wavelength at 255.
Buffer<std::uint8_t> encode(Context& context, const DeviceField& field, const Parameters& parameters);

} // namespace zoneplate::ZONEPLATE_BACKEND
