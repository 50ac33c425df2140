#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/propagation/device_field.hpp"

// Planes of floats to look at; pipeline/frame.hpp says what each holds.
namespace zoneplate::ZONEPLATE_BACKEND {

Buffer<float> phaseView(Context& context, const DeviceField& field);
Buffer<float> amplitudeView(Context& context, const DeviceField& field);
Buffer<float> spectrumView(Context& context, const DeviceField& field);
Buffer<float> levelView(Context& context, const std::uint8_t* levels, long count);

} // namespace zoneplate::ZONEPLATE_BACKEND
