#pragma once

#include "zoneplate/core/parameters.hpp"

namespace zoneplate {

/// The map from a file's coordinates to metres in the panel's frame: x right, y up, z behind the panel.
/// `cloudBounds` holds the cloud in the file's coordinates.
Transform placementTransform(const Box& cloudBounds, const Parameters& parameters);

} // namespace zoneplate
