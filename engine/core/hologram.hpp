#pragma once

#include "zoneplate/core/image.hpp"

#include <variant>

namespace zoneplate {

/// An encoded hologram in host memory, as it is exported: a plane for each wavelength, flipped as asked.
struct Hologram {
    /// By the `bits` parameter. Floats are turns of phase or amplitudes, from 0 to 1.
    std::variant<Planes<std::uint8_t>, Planes<std::uint16_t>, Planes<float>> levels;
    /// For each wavelength, the laser power that restores the scene's colour and brightness. Only ratios matter, also
    /// between the frames of one hologram.
    std::vector<double> power;

    bool operator==(const Hologram&) const = default;
};

/// How well an ideal panel and iris would give one wavelength's field back.
struct Quality {
    double signalToNoise = 0; ///< Decibels, inside the iris, after one fitted complex factor.
    double efficiency = 0;    ///< Signal power over the power that falls on the panel.
};

} // namespace zoneplate
