#pragma once

#include "zoneplate/core/optics.hpp"

// The views' side of parameters that were valid. These do not throw if a calibration file has since been spoiled or
// moved: they leave it out, and the worker reports it.
namespace zoneplate::studio {

Optics shownOptics(const Parameters& parameters);

/// The phase in turns, or the amplitude, that each level gives. Empty where the levels are even.
std::vector<double> shownLevels(const Parameters& parameters, double wavelength);

} // namespace zoneplate::studio
