#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/encoding/panel.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Finds a phase-only pattern whose light inside the band is the field, on the panel that the parameters model.
/// The rest of the light goes outside the band. The field must not be dark, and is without the panel's correction.
void optimisePhase(Context& context, const FieldPlane& field, const Panel& panel, const Parameters& parameters,
                   float* drive, const Control& control);

} // namespace zoneplate::ZONEPLATE_BACKEND
