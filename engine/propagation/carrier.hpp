#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Multiplies a field by the channel's carrier (`sign` 1) or takes it off again (−1).
/// The samples of a row lie `field.size.width` apart, of which the panel's are the first.
void applyCarrier(Context& context, const FieldPlane& field, const Channel& channel, int sign);

} // namespace zoneplate::ZONEPLATE_BACKEND
