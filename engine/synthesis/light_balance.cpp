#include "zoneplate/synthesis/light_balance.hpp"

#include "zoneplate/core/error.hpp"

#include <cmath>

namespace zoneplate {
namespace {

constexpr double kLeastEnergy = 1e-30;

} // namespace

void checkEnergy(double energy, double least) {
    if (std::isnan(energy) || energy <= least || energy >= 1e38) {
        throw SceneError("the field is too weak or too strong for float32: bring the amplitudes nearer to 1");
    }
}

void checkLight(std::span<const LightBalance> balances, const Parameters& parameters) {
    LightBalance all;
    for (const LightBalance& balance : balances) {
        all += balance;
    }
    if (all.points == 0) {
        const bool windowed = parameters.method == Method::Direct && !parameters.focalLength;
        throw SceneError(
            std::string("no light reaches the panel: every point is black or out of view") +
            (windowed ? ", or so near the panel that only the spectral method can show it" : "") +
            (parameters.placement == Placement::Raw ? " (raw placement takes coordinates as metres)" : ""));
    }
    // A wavelength that only grazes the panel is judged against the light of all.
    const double allowed = parameters.tolerance * parameters.tolerance * all.energy;
    for (const LightBalance& balance : balances) {
        if (balance.errorEnergy > allowed) {
            throw SceneError(std::string("so little light reaches the panel that the tolerance cannot be kept: the "
                                         "points are at the edge of the view or cancel each other. Move them") +
                             (parameters.method == Method::Direct ? " or loosen the tolerance"
                                                                  : ", loosen the tolerance or use the direct method"));
        }
    }
    checkEnergy(all.energy, kLeastEnergy);
}

} // namespace zoneplate
