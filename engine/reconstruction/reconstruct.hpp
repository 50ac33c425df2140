#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/aperture.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate {

struct Camera {
    double focus;
    Aperture aperture; ///< About the carrier.
    float weight;
    /// If not 0, the camera is behind a lens: `focus` counts from its focal plane, and nothing is blocked.
    double focalLength;
    Vec2 pitch; ///< Of its pixels.
};

} // namespace zoneplate

namespace zoneplate::ZONEPLATE_BACKEND {

/// Adds the intensity of the light from the panel at the depth of focus, on the panel's own grid and following the
/// carrier.
void addIntensity(Context& context, const ComplexF* light, const Channel& channel, const Camera& camera,
                  float* intensity);

/// 8-bit sRGB with `white` at 255: one grey plane for a lone wavelength, or else red, green and blue.
Buffer<std::uint8_t> develop(Context& context, const float* intensity, const Optics& optics, float white);

} // namespace zoneplate::ZONEPLATE_BACKEND
