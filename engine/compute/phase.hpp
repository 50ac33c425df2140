#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/compute/complex.hpp"
#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/geometry.hpp"

#include <cmath>
#include <type_traits>

// Phases are kept in turns (1 turn = 2π rad), because whole turns can be dropped without rounding.
namespace zoneplate::ZONEPLATE_BACKEND {

/// The same phase in −0.5 to 0.5.
template <class Real>
ZONEPLATE_KERNEL inline Real wrapped(Real turns) {
    return turns - std::rint(turns);
}

/// length / wavelength in −0.5 to 0.5. The remainder is taken before dividing, so 1e6 rad lose nothing.
ZONEPLATE_KERNEL inline double turnsAlong(double length, double wavelength) {
    const double perMetre = 1 / wavelength;
    return std::fma(-std::rint(length * perMetre), wavelength, length) * perMetre;
}

/// exp(2πi·turns), to a few units in the last place.
template <class Real>
ZONEPLATE_KERNEL inline Complex<Real> phasor(Real turns) {
#ifdef __CUDA_ARCH__
    Complex<Real> result;
    if constexpr (std::is_same_v<Real, float>) {
        __sincosf(static_cast<float>(2 * kPi) * wrapped(turns), &result.im, &result.re);
    } else {
        sincospi(2 * turns, &result.im, &result.re);
    }
    return result;
#else
    // Taylor series at half the angle, then doubled. Unlike the C library's sine, this vectorises.
    constexpr int kTerms = std::is_same_v<Real, float> ? 6 : 10;
    const Real angle = static_cast<Real>(kPi) * wrapped(turns);
    const Real square = angle * angle;
    Real cosine = 0;
    Real sine = 0;
    double factorial = 1;
    ZONEPLATE_UNROLL
    for (int n = 2; n <= 2 * kTerms + 1; ++n) {
        factorial *= n;
    }
    ZONEPLATE_UNROLL
    for (int n = 2 * kTerms; n >= 0; n -= 2) {
        sine = static_cast<Real>(1 / factorial) - square * sine;
        factorial /= n + 1;
        cosine = static_cast<Real>(1 / factorial) - square * cosine;
        factorial /= n > 0 ? n : 1;
    }
    sine *= angle;
    return {(cosine - sine) * (cosine + sine), 2 * sine * cosine};
#endif
}

/// The phasors of a tile product's profiles. For float16 they come straight from the GPU's sine unit, which takes
/// radians and is good to 1e-6 of the phase.
template <Arithmetic Kind>
struct ProfilePhase {
    static constexpr RealOf<Kind> kPerTurn = Kind == Arithmetic::Half ? 2 * kPi : 1;

    static ZONEPLATE_KERNEL Complex<RealOf<Kind>> phasorOf(RealOf<Kind> phase) {
#ifdef __CUDA_ARCH__
        if constexpr (Kind == Arithmetic::Half) {
            return {__cosf(phase), __sinf(phase)};
        } else
#endif
        {
            return phasor(phase / kPerTurn);
        }
    }
};

/// The phase of a value in 0 to 1 turn, within 1e-7; 0 for zero. Unlike atan2, this vectorises.
ZONEPLATE_KERNEL inline float turnsOf(const ComplexF& value) {
    const float across = std::abs(value.re);
    const float up = std::abs(value.im);
    const float small = across < up ? across : up;
    const float large = across < up ? up : across;
    const bool nearDiagonal = small > 0.41421356F * large;
    const float divisor = nearDiagonal ? small + large : large;
    const float tangent = (nearDiagonal ? small - large : small) / (divisor > 0 ? divisor : 1);
    float series = 0;
    ZONEPLATE_UNROLL
    for (int n = 15; n >= 1; n -= 2) {
        series = static_cast<float>(1 / (2 * kPi * n)) - tangent * tangent * series;
    }
    const float inOctant = tangent * series + (nearDiagonal ? 0.125F : 0);
    const float inQuadrant = up > across ? 0.25F - inOctant : inOctant;
    const float inHalf = value.re < 0 ? 0.5F - inQuadrant : inQuadrant;
    return value.im < 0 ? 1 - inHalf : inHalf;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
