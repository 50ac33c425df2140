#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/optics.hpp"

#include <cmath>

namespace zoneplate {

// The spectral method's filter is ½·erfc((|ν| − kBandEdge) / kBandSoftness), where ν is 1 at the end of the band.
inline constexpr double kBandEdge = 0.94;
inline constexpr double kBandSoftness = 0.02;

/// How far a ray moves along an axis for each metre of depth, given the sines of its angles along and across that axis.
/// Infinite for a wave that does not propagate.
double raySlope(Model model, double sine, double sineAcross);

/// How far the filtered light of a point spreads to each side along one axis. Its edge is blurred like a Gaussian.
struct Reach {
    float edgePerMetre; ///< Pixels for each metre of depth, to the middle of the edge.
    float blurPerMetre; ///< The 1/e width that the soft band gives the edge.
    float blurInFocus;  ///< The same at zero depth, in pixels.

    /// In pixels, out to `blurs` widths past the middle of the edge.
    [[nodiscard]] ZONEPLATE_KERNEL float at(float depth, float blurs) const {
        const float blur = depth * blurPerMetre;
        return std::abs(depth) * edgePerMetre + blurs * std::sqrt(blur * blur + blurInFocus * blurInFocus);
    }
};

/// Past this many widths, less than 1e-9 of the amplitude is left, and a point is out of view.
inline constexpr float kBlursOfReach = 4.2F;

/// How many widths past a Gaussian edge its amplitude has fallen below `level` of the plateau.
double blursDownTo(double level);

} // namespace zoneplate
