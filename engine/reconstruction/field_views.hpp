#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/propagation/device_field.hpp"

// Planes of floats to look at; pipeline/frame.hpp says what each holds.
namespace zoneplate::ZONEPLATE_BACKEND {

Buffer<float> phaseView(Context& context, const DeviceField& field);
Buffer<float> amplitudeView(Context& context, const DeviceField& field);
Buffer<float> spectrumView(Context& context, const DeviceField& field);

} // namespace zoneplate::ZONEPLATE_BACKEND
