#pragma once

#include "zoneplate/core/parameters.hpp"

// What a panel's calibration comes to at one wavelength. These throw ParameterError if it does not suit the panel.
namespace zoneplate {

struct LevelCurve {
    /// The amplitude or the unwrapped phase, in turns, of each level. Empty for an ideal panel's even levels.
    std::vector<double> values;
    std::vector<int> used; ///< The levels to choose from.
};

LevelCurve levelCurve(const Parameters& parameters, double wavelength);

struct PhaseRange {
    double lowest = 0;
    double highest = 0;
};

/// The unwrapped turns between which a phase panel's levels pass through no step of 2π. Less than one turn.
PhaseRange smoothPhases(const Parameters& parameters, double wavelength);

/// The most that the lens term, the Zernike terms and the flatness correction add to the frequency of the pattern,
/// in cycles a pixel along x and y.
Vec2 correctionSlope(const Parameters& parameters, double wavelength);

} // namespace zoneplate
