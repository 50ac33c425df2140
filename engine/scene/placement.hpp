#pragma once

#include "zoneplate/core/parameters.hpp"

namespace zoneplate {

/// The map from a file's coordinates to metres in the panel's frame: x right, y up, z behind the panel.
/// `bounds` holds the cloud in the file's coordinates.
Transform placementTransform(const Box& bounds, const Parameters& parameters);

} // namespace zoneplate
