#pragma once

#include "zoneplate/core/parameters.hpp"

#include <span>

namespace zoneplate {

/// What reached some pixels at one wavelength. The balances of windows add up to that of their panel.
struct LightBalance {
    long points = 0;
    double energy = 0;      ///< Σ|field|².
    double errorEnergy = 0; ///< The expected Σ|error|².

    LightBalance& operator+=(const LightBalance& other) {
        points += other.points;
        energy += other.energy;
        errorEnergy += other.errorEnergy;
        return *this;
    }
};

/// Throws SceneError unless intensities fit in float32, also where all of the light comes to one focus.
void checkEnergy(double energy, double least = 1e-100);

/// Takes a panel's balance at each wavelength. Throws SceneError if no light reaches it, or so little that the
/// tolerance is not kept.
void checkLight(std::span<const LightBalance> balances, const Parameters& parameters);

} // namespace zoneplate
