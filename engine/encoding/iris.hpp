#pragma once

#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/aperture.hpp"

namespace zoneplate {

/// The filter that an encoding assumes, about the carrier.
Aperture irisOf(Encoding encoding, const Channel& channel);

/// Adds the viewer's pupil, if there is one. It covers the same angles at every wavelength.
Aperture withPupil(Aperture aperture, const Parameters& parameters, const Optics& optics);

} // namespace zoneplate
