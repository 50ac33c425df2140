#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The part of a field that travels upward of its carrier.
Buffer<ComplexF> upperSideband(Context& context, const FieldPlane& field, const Channel& channel);

} // namespace zoneplate::ZONEPLATE_BACKEND
