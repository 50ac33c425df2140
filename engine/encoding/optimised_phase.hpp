#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/encoding/levels.hpp"
#include "zoneplate/propagation/brightness.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Finds a phase-only pattern whose light inside the band is the field. The rest of the light goes outside the band.
void optimisePhase(Context& context, const FieldPlane& field, const Brightness& brightness, const Channel& channel,
                   const Parameters& parameters, float* drive, const Control& control);

} // namespace zoneplate::ZONEPLATE_BACKEND
