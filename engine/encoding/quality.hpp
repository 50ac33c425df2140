#pragma once

#include "zoneplate/core/hologram.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/encoding/levels.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Compares the field with the panel's light, both padded with zeros to twice the size, inside the encoding's iris.
Quality qualityOf(Context& context, const FieldPlane& field, const float* drive, const Channel& channel,
                  const Parameters& parameters);

} // namespace zoneplate::ZONEPLATE_BACKEND
