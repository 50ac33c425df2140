#include "zoneplate/propagation/reach.hpp"

namespace zoneplate {

double raySlope(Model model, double sine, double sineAcross) {
    if (model == Model::Fresnel) {
        return sine;
    }
    const double cosineSquared = 1 - sine * sine - sineAcross * sineAcross;
    return cosineSquared > 0 ? sine / std::sqrt(cosineSquared) : kInfinity;
}

Reach reachAlong(Model model, const Axis& axis, const Axis& across) {
    const auto pixelsPerMetre = [&](double share) {
        return raySlope(model, share * axis.sine, across.sine) / axis.pitch;
    };
    return {static_cast<float>(pixelsPerMetre(kBandEdge)),
            static_cast<float>(pixelsPerMetre(1 + kBandSoftness) - pixelsPerMetre(1)),
            static_cast<float>(2 / (kPi * kBandSoftness * axis.bandwidth))};
}

double blursDownTo(double level) {
    // ½·erfc(x) < exp(−x²) / (2x·√π), and x is at least 1.7 for any level that matters.
    return std::sqrt(std::max(std::log(1 / (6 * level)), 3.0));
}

} // namespace zoneplate
