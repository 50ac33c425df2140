#pragma once

#include "zoneplate/propagation/reach.hpp"

namespace zoneplate {

/// A filter along one axis, in sines of angles: ½·erfc((|sine − middle| − edge) / softness).
struct Band {
    double middle = 0;
    double edge = 0;
    double softness = 0;

    /// How far from the middle the filter has fallen to 1e-5.
    [[nodiscard]] constexpr double end() const { return edge + 3 * softness; }
    /// The same for 1e-8, beyond which nothing is computed.
    [[nodiscard]] constexpr double last() const { return edge + 4 * softness; }
    [[nodiscard]] ZONEPLATE_KERNEL double passes(double sine) const {
        return 0.5 * std::erfc((std::abs(sine - middle) - edge) / softness);
    }
};

/// The filter that defines the spectral method.
constexpr Band wholeBand(const Axis& axis) {
    return {0, kBandEdge * axis.sine, kBandSoftness * axis.sine};
}

struct BeamAxis {
    Band band;
    double pitch = 0;
    bool narrowed = false; ///< The band is a part of the panel's, whose own filter is still to be applied.
};

/// The directions in which light is computed. Angles count toward higher columns and rows.
/// The functions speak of x; transposed() gives those of y.
struct Beam {
    Model model = Model::RayleighSommerfeld;
    double wavelength = 0;
    BeamAxis x;
    BeamAxis y;

    static Beam whole(const Channel& channel);
    [[nodiscard]] constexpr Beam transposed() const { return {model, wavelength, y, x}; }

    [[nodiscard]] constexpr double middleSquared() const {
        return x.band.middle * x.band.middle + y.band.middle * y.band.middle;
    }
    /// In cycles a pixel.
    [[nodiscard]] constexpr double frequencyOf(double sine) const { return sine * x.pitch / wavelength; }
    /// The slope of the middle ray.
    [[nodiscard]] double slope() const;
    /// The most pixels for each metre of depth that a ray strays from the middle one, if its sine is within `offset`.
    [[nodiscard]] double spread(double offset) const;
    /// About the middle ray.
    [[nodiscard]] Reach reach() const;
};

} // namespace zoneplate
