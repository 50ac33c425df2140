#pragma once

#include "zoneplate/core/hologram.hpp"
#include "zoneplate/core/parameters.hpp"

#include <algorithm>

// How the command line and the studio read figures of quality.
namespace zoneplate {

/// What the figures are called: "modelled" where a fault of a real panel is set, and otherwise "ideal".
inline const char* panelKind(const Parameters& parameters) {
    const bool real = parameters.aperture || parameters.crosstalk > 0 || parameters.beam || parameters.zeroOrder > 0;
    return real ? "modelled" : "ideal";
}

inline bool isSpotArray(const std::vector<Quality>& quality) {
    return std::ranges::any_of(quality, [](const Quality& each) { return !each.rounds.empty(); });
}

/// Of a spot array's hologram. A wavelength that lights no spot counts as even.
inline double uniformityOf(const Quality& quality) {
    return quality.rounds.empty() ? 1 : quality.rounds.back().uniformity;
}

} // namespace zoneplate
