#pragma once

#include "zoneplate/core/codecs.hpp"
#include "zoneplate/core/parameters.hpp"

// The kinds of value that only displays and their calibration have.
namespace zoneplate::codec {

/// The name of a preset, or a .toml file, whose path is made absolute; "none" is held as nothing.
Codec<std::string> display();
/// "2.9pi" or "9.1rad", held in multiples of π.
Codec<double> stroke();
/// "none", one value for all wavelengths, or "218@690nm,160@532nm".
Codec<PerWavelength> perWavelength(const Codec<double>& value);
/// "none", or "4=120nm,7=-30nm".
Codec<Zernike> zernike();
/// A focal length of either sign.
Codec<double> lensTerm();

} // namespace zoneplate::codec
