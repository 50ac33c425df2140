#pragma once

#include "zoneplate/compute/phase.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The direction of a value; 1 for zero.
ZONEPLATE_KERNEL inline ComplexF unitOf(const ComplexF& value) {
    // The nudge is far too small to turn any value that matters.
    const ComplexF nudged{value.re + 1e-15F, value.im};
    return nudged * (1 / std::sqrt(nudged.power() + 1e-37F));
}

/// exp(i·(φ ± acos A)) for the value A·exp(iφ), with the sign in a checkerboard. Neighbours average to the value.
ZONEPLATE_KERNEL inline ComplexF doublePhase(const ComplexF& value, int column, int row) {
    const float cosineSquared = std::min(value.power(), 1.0F);
    const auto sign = static_cast<float>(1 - 2 * ((column + row) % 2));
    return unitOf(value) * ComplexF{std::sqrt(cosineSquared), sign * std::sqrt(1 - cosineSquared)};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
