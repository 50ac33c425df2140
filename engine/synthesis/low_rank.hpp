#pragma once

#include "zoneplate/compute/phase.hpp"

// The Rayleigh–Sommerfeld kernel is a function F(a + b) of two squares, a along x and b along y, in space as well as
// in frequency. It does not split into an x and a y factor, but what is left after splitting is smooth, and is
// interpolated in b at `rank` Chebyshev nodes b_r:
//
//   F(a + b) ≈ Σ_r  F(a + b_r)  ·  L_r(b) · F(a_mid + b) / F(a_mid + b_r)
//
// Each term is an outer product. Below, b is scaled to −1…1 over its range.
namespace zoneplate {

inline constexpr int kHighestRank = 32;

struct Coupling {
    /// The largest |log| of what does not split: half of a's range · half of b's range · |(log F)''|.
    float strength;
    /// Half of b's range over its distance from the singularity of F.
    float curvature;
};

struct RankChoice {
    int rank;
    float error; ///< A bound on the relative error anywhere in the ranges.
};

/// The lowest rank, up to `highest`, whose error is within `tolerance`.
constexpr RankChoice rankFor(Coupling coupling, float tolerance, int highest = kHighestRank) {
    // The error is 2^(1−n) times the nth Taylor coefficient of exp(strength·b / (1 − curvature·b)).
    float before = 0;
    float error = 2;
    int rank = 0;
    do {
        ++rank;
        const float next = ((coupling.strength + 2 * coupling.curvature * static_cast<float>(rank - 1)) * error / 2 -
                            coupling.curvature * coupling.curvature * static_cast<float>(rank - 2) * before / 4) /
                           static_cast<float>(rank);
        before = error;
        error = next;
    } while (error > tolerance && rank < highest);
    return {rank, error};
}

namespace ZONEPLATE_BACKEND {

template <class Real>
ZONEPLATE_KERNEL inline Real chebyshevNode(int term, int rank) {
    return phasor(static_cast<Real>(2 * term + 1) / static_cast<Real>(4 * rank)).re;
}

/// rank · L_r(b): the polynomial that is `rank` at this node and 0 at the others.
template <int HighestRank, class Real>
ZONEPLATE_KERNEL inline Real scaledLagrange(Real b, Real node, int rank) {
    Real sum = 1;
    Real atB = b;
    Real atBBefore = 1;
    Real atNode = node;
    Real atNodeBefore = 1;
    const auto addDegree = [&](bool wanted) {
        sum += wanted ? 2 * atNode * atB : 0;
        const Real nextAtB = 2 * b * atB - atBBefore;
        const Real nextAtNode = 2 * node * atNode - atNodeBefore;
        atBBefore = atB;
        atNodeBefore = atNode;
        atB = nextAtB;
        atNode = nextAtNode;
    };
    if constexpr (kOnGpu && HighestRank > 2) {
        for (int degree = 1; degree < rank; ++degree) {
            addDegree(true);
        }
    } else {
        // A fixed count, so that the loop around this one can be vectorised.
        ZONEPLATE_UNROLL
        for (int degree = 1; degree < HighestRank; ++degree) {
            addDegree(degree < rank);
        }
    }
    return sum;
}

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
