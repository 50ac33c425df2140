#pragma once

#include "zoneplate/core/parameters.hpp"

namespace zoneplate {

/// What an encoding needs of the field and the optics. Frequencies are cycles a pixel.
struct Recipe {
    enum class Iris : std::uint8_t {
        None,
        Band,
        /// From kSidebandGap of the band upward, less a strip as wide to each side of the fy axis, along which the
        /// panel's edges spread the zero order.
        UpperHalfOfBand,
    };

    bool phasePanel = false; ///< The levels stand for phase; otherwise for amplitude.
    bool smoothPhase = false;
    Iris iris = Iris::Band;
    double bandwidth = 1;

    /// A real-valued pattern also holds the image's twin and the zero order. A carrier along these axes moves the
    /// image clear of them; along both, it also misses the streaks that the panel's edges send out.
    bool carrierInX = false;
    bool carrierInY = false;
    double highestFrequency = 0.5; ///< Where the band ends, at the shortest wavelength.
    /// How many half bands the carrier must keep from zero: 1, or 3 where the light also interferes with itself.
    double clearance = 0;
};

inline constexpr double kSidebandGap = 0.04;

Recipe recipeOf(Encoding encoding);

/// The user's choice, or else what the placement and the encoding call for. Never Auto.
PhaseMode phaseModeOf(const Parameters& parameters);

/// The user's carrier, or else the encoding's. All wavelengths share the angle, so that the colours overlap.
Vec2 carrierOf(const Parameters& parameters);

/// The user's bandwidth, or else the encoding's, narrowed until the carrier parts the image from its twin.
double bandwidthOf(const Parameters& parameters);

} // namespace zoneplate
