#pragma once

#include "zoneplate/core/hologram.hpp"
#include "zoneplate/encoding/levels.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The light just behind an ideal panel with this drive, under flat light of amplitude `gain`.
void panelLight(Context& context, const float* drive, Levels levels, double gain, const FieldPlane& light);

/// The drive as it is exported, flipped as asked.
std::shared_ptr<const float> flippedDrive(Context& context, const DeviceHologram& hologram, Flip flip);

Hologram downloadHologram(Context& context, const DeviceHologram& hologram, const Parameters& parameters);

/// Undoes downloadHologram(). Throws ParameterError unless the hologram has the parameters' size, wavelengths and bits.
DeviceHologram uploadHologram(Context& context, const Hologram& hologram, const Parameters& parameters);

} // namespace zoneplate::ZONEPLATE_BACKEND
