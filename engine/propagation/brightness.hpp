#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"

namespace zoneplate {

/// Sums over the intensities I of many samples.
struct Brightness {
    double energy = 0;  ///< Σ I
    double squares = 0; ///< Σ I²
    double peak = 0;

    constexpr void merge(const Brightness& other) {
        energy += other.energy;
        squares += other.squares;
        peak = std::max(peak, other.peak);
    }

    /// The intensity at which the light is typically found, however much darkness surrounds it. Unlike the peak it
    /// does not follow single speckles.
    [[nodiscard]] constexpr double typical() const { return energy > 0 ? squares / energy : 0; }
    /// The intensity to show as white.
    [[nodiscard]] constexpr double white() const { return energy > 0 ? std::min(peak, 1.5 * typical()) : 1; }
};

namespace ZONEPLATE_BACKEND {

Brightness brightnessOfField(Context& context, const ComplexF* samples, long count);
Brightness brightnessOfIntensity(Context& context, const float* samples, long count);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
