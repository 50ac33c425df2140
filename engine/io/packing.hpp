#pragma once

#include "zoneplate/core/parameters.hpp"
#include "zoneplate/io/raster.hpp"

// How levels are laid out in the images that a panel takes.
namespace zoneplate {

/// Whether each wavelength gets an image of its own.
bool splitsWavelengths(const Parameters& parameters);

/// The images of one frame.
std::vector<Raster> packed(Raster levels, const Parameters& parameters);

} // namespace zoneplate
