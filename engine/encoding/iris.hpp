#pragma once

#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/aperture.hpp"

namespace zoneplate {

/// The filter that an encoding assumes, about the carrier.
Aperture irisOf(Encoding encoding, const Channel& channel);

/// An iris in the focal plane of a lens after the panel, in metres, with x to the right and y up.
struct IrisOpening {
    double wavelength = 0;
    Vec2 size;
    Vec2 centre;      ///< From the zero order.
    double strip = 0; ///< The width of an upright strip through the centre that is to be blocked.
    double shift = 0; ///< How far a lens term moves the iris away from a lens that is a focal length from the panel.
};

/// For each wavelength. None without the `lens` parameter, for spots, or if the encoding needs no iris.
std::vector<IrisOpening> irisOpenings(const Parameters& parameters);

/// Adds the viewer's pupil, if there is one. It covers the same angles at every wavelength.
Aperture withPupil(Aperture aperture, const Parameters& parameters, const Optics& optics);

} // namespace zoneplate
