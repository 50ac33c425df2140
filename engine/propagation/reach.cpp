#include "zoneplate/propagation/reach.hpp"

namespace zoneplate {

double raySlope(Model model, double sine, double sineAcross) {
    if (model == Model::Fresnel) {
        return sine;
    }
    const double cosineSquared = 1 - sine * sine - sineAcross * sineAcross;
    return cosineSquared > 0 ? sine / std::sqrt(cosineSquared) : std::copysign(kInfinity, sine);
}

double blursDownTo(double level) {
    // ½·erfc(x) < exp(−x²) / (2x·√π), and x is at least 1.7 for any level that matters.
    return std::sqrt(std::max(std::log(1 / (6 * level)), 3.0));
}

} // namespace zoneplate
