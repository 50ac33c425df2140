#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/propagation/device_field.hpp"
#include "zoneplate/scene/emitters.hpp"
#include "zoneplate/synthesis/light_balance.hpp"

#include <array>
#include <string>

namespace zoneplate {

/// A batch of points, whose light at one wavelength is to be added to a field.
struct MethodJob {
    Emitters emitters;
    Channel channel;
    double tolerance;
    FieldPlane field;
    double focalLength; ///< For addSpots() alone.
};

/// What a method says about the light that it added.
struct Contribution {
    long points = 0;        ///< That reach the panel.
    double errorEnergy = 0; ///< The expected Σ|error|² over the panel.
    bool tightest = true;   ///< Asking for a tighter tolerance would not make the error smaller.
    std::string plan;

    Contribution& operator+=(const Contribution& part) {
        return *this = {points + part.points, errorEnergy + part.errorEnergy, tightest && part.tightest,
                        part.points > 0 ? part.plan : plan};
    }
};

namespace ZONEPLATE_BACKEND {

/// The CPU is never asked for float16, and has no code for it.
inline constexpr Arithmetic kRoughest = kOnGpu ? Arithmetic::Half : Arithmetic::Single;

/// For the methods that sum waves straight onto the panel.
struct Precision {
    Arithmetic arithmetic;
    double error;
    /// The most list entries in one launch: a tenth of a second or so on a modest device.
    long entries;
};

/// The quickest whose rounding takes no more than 0.6 of the tolerance, or else the finest.
inline const Precision& precisionFor(double tolerance) {
    static constexpr std::array kPrecisions{
        Precision{Arithmetic::Half, 3.2e-4, 1L << 24},
        Precision{Arithmetic::Single, 1.5e-5, kOnGpu ? 1L << 23 : 1L << 21},
        Precision{Arithmetic::Double, 1e-11, 1L << 20},
    };
    return *std::find_if(kPrecisions.begin() + (kOnGpu ? 0 : 1), kPrecisions.end() - 1,
                         [&](const Precision& each) { return each.error <= 0.6 * tolerance; });
}

Contribution addSpots(Context& context, const MethodJob& job, const Control& control);
Contribution addSpectral(Context& context, const MethodJob& job, const Control& control);
Contribution addDirect(Context& context, const MethodJob& job, const Control& control);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
