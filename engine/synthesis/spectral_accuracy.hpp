#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/core/optics.hpp"

namespace zoneplate {

/// The points of a batch whose light reaches a window. Energies are Σ amplitude² · share.
struct SpectralSurvey {
    Box box; ///< Columns, rows and metres of depth.
    long count = 0;
    double largestAmplitude = 0;
    double energy = 0;
    double energyIfCentred = 0; ///< The share that would land on the whole panel if each point faced its middle.
    double energyOnPanel = 0;
    double energyOnWindow = 0;

    constexpr void merge(const SpectralSurvey& other) {
        box.include(other.box);
        count += other.count;
        largestAmplitude = std::max(largestAmplitude, other.largestAmplitude);
        energy += other.energy;
        energyIfCentred += other.energyIfCentred;
        energyOnPanel += other.energyOnPanel;
        energyOnWindow += other.energyOnWindow;
    }
};

/// A taper and a precision, with the relative errors that they give a point in the worst corner of a tile and slab.
struct Grade {
    Arithmetic arithmetic;
    double oversampling; ///< The taper's cutoff over the end of the band.
    double taperShape;   ///< β in exp(β·(√(1 − (f/cutoff)²) − 1)).
    double overhang;     ///< How far a point's light passes its steepest ray, in half periods of the cutoff.
    double meanError;
    double peakError; ///< At the worst frequency, which counts when the panel sees only a part of the band.
    int highestRank;  ///< Beyond it, the terms grow so large outside the band that their rounding shows.
};

/// Outer products are fitted to this share of the band, beyond which the filter takes over.
inline constexpr double kFittedBand = 0.93;

/// How the tolerance is shared among rounding, the rank and the light that wraps round a grid.
struct SpectralAccuracy {
    Grade grade{};
    bool tightest = false; ///< No grade keeps the tolerance, and this is the finest.
    double rankTolerance = 0;
    double blurs = 0;          ///< Light is followed this many widths past its edge.
    double settledEnergy = 0;  ///< The expected Σ|error|² on the window, but for the rank.
    double energyPerError = 0; ///< What a squared relative error adds to that.

    [[nodiscard]] double errorEnergy(double rankError) const {
        return settledEnergy + rankError * rankError * energyPerError;
    }
};

/// The tolerance is relative to the light on the whole panel, of whose error a window takes its share.
SpectralAccuracy accuracyFor(const Channel& channel, const SpectralSurvey& survey, double tolerance, bool onGpu);

} // namespace zoneplate
