#pragma once

#include "zoneplate/core/hologram.hpp"
#include "zoneplate/encoding/panel.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate {

/// Which aberration a panel is taken to have.
enum class Aberration : std::uint8_t {
    Simulated,
    Corrected, ///< The one that its correction undoes, which is all that an encoder can know.
};

} // namespace zoneplate

namespace zoneplate::ZONEPLATE_BACKEND {

/// The light just behind the modelled panel with this drive, under a beam whose mean intensity is `gain` squared.
void panelLight(Context& context, const float* drive, const Panel& panel, const Parameters& parameters, double gain,
                const FieldPlane& light, Aberration aberration);

/// The drive as it is exported, flipped as asked.
std::shared_ptr<const float> flippedDrive(Context& context, const DeviceHologram& hologram, Flip flip);

Hologram downloadHologram(Context& context, const DeviceHologram& hologram, const Parameters& parameters);

/// Undoes downloadHologram(). Throws ParameterError unless the hologram has the parameters' size, wavelengths and bits.
DeviceHologram uploadHologram(Context& context, const Hologram& hologram, const Parameters& parameters);

} // namespace zoneplate::ZONEPLATE_BACKEND
