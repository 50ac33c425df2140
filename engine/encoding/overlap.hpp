#pragma once

#include "zoneplate/compute/complex.hpp"

namespace zoneplate {

/// Sums for fitting `wanted` to what a panel gives, by one complex factor.
struct Overlap {
    double wanted = 0; ///< Σ |wanted|²
    double given = 0;
    ComplexD cross{}; ///< Σ conj(wanted) · given

    constexpr void add(const ComplexF& wantedSample, const ComplexF& givenSample) {
        const ComplexD a = wantedSample.as<double>();
        const ComplexD b = givenSample.as<double>();
        merge({a.power(), b.power(), a.conjugate() * b});
    }

    constexpr void merge(const Overlap& other) {
        wanted += other.wanted;
        given += other.given;
        cross += other.cross;
    }

    /// The energy of the part of `given` that is a copy of `wanted`.
    [[nodiscard]] constexpr double signal() const { return wanted > 0 ? cross.power() / wanted : 0; }
};

} // namespace zoneplate
