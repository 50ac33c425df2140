#pragma once

#include "zoneplate/core/parameters.hpp"
#include "zoneplate/encoding/overlap.hpp"
#include "zoneplate/propagation/brightness.hpp"

#include <span>

// What an encoding takes from all of the panel. `brightness` has an entry for each wavelength.
namespace zoneplate {

/// Whether the levels depend on how strong the field is, and not only on its direction.
constexpr bool needsScale(Encoding encoding) {
    return encoding != Encoding::Phase && encoding != Encoding::Binary;
}

/// The intensity that fills the panel's range.
double fullIntensity(Encoding encoding, std::span<const Brightness> brightness, int channel);

/// DeviceHologram::gain, from how the panel's light fits the field.
double gainOf(Encoding encoding, std::span<const Brightness> brightness, const Overlap& fit);

/// Throws SceneError if the gain of every wavelength is 0.
void checkNotBlank(std::span<const double> gains);

} // namespace zoneplate
