#pragma once

#include "zoneplate/core/parameters.hpp"
#include "zoneplate/io/raster.hpp"

// Changes to an image's levels that need no device.
namespace zoneplate {

Raster onePlaneOf(const Raster& raster, int plane);

/// Whether all planes are the same.
bool isGrey(const Raster& raster);

/// The same levels in the samples that `bits` has. Throws Error if one is too high for it.
Raster storedAs(Raster raster, Bits bits);

/// Levels that were written with the `bits` and `flip` of `from`, as `to` would have them. Both have one encoding.
Raster rewritten(Raster raster, const Parameters& from, const Parameters& to);

} // namespace zoneplate
