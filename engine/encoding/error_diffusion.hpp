#pragma once

#include "zoneplate/core/geometry.hpp"

#include <span>

namespace zoneplate {

/// Turns planes of greys into 0 and 1 by Floyd–Steinberg diffusion. Each pixel waits for the one before it, so this
/// runs on the host for both back ends.
void diffuseErrors(std::span<float> planes, Size size);

} // namespace zoneplate
