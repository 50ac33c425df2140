#pragma once

#include "zoneplate/core/image.hpp"
#include "zoneplate/core/parameters.hpp"

#include <variant>

namespace zoneplate {

/// An encoded hologram in host memory, as it is exported: a plane for each wavelength, flipped as asked.
struct Hologram {
    /// By storageOf() the `bits` parameter. Floats are turns of phase or amplitudes, from 0 to 1.
    std::variant<Planes<std::uint8_t>, Planes<std::uint16_t>, Planes<float>> levels;
    /// For each wavelength, the laser power that restores the scene's colour and brightness. Only ratios matter, also
    /// between the frames of one hologram.
    std::vector<double> power;

    bool operator==(const Hologram&) const = default;
};

/// With I the power of each spot over the power wanted of it.
struct SpotFigures {
    double uniformity = 0; ///< 1 − (max I − min I) / (max I + min I).
    double efficiency = 0; ///< The power in all spots, over the power that falls on the panel.
};

/// 8 bits, 16 bits or float.
constexpr Bits depthOf(const decltype(Hologram::levels)& levels) {
    if (levels.index() == 0) {
        return Bits::Eight;
    }
    return levels.index() == 1 ? Bits::Sixteen : Bits::Float;
}

/// How well the modelled panel and iris would give one wavelength's field back.
struct Quality {
    double signalToNoise = 0; ///< Decibels, inside the iris, after one fitted complex factor.
    double efficiency = 0;    ///< Signal power over the power that falls on the panel.
    /// For weighted-gs, which has no signal-to-noise ratio: after each round, the last being the hologram's own.
    std::vector<SpotFigures> rounds;
};

} // namespace zoneplate
