#include "model/shown_optics.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/display/calibration.hpp"

namespace zoneplate::studio {

Optics shownOptics(const Parameters& parameters) {
    try {
        return resolveOptics(parameters);
    } catch (const ParameterError&) {
        Parameters flat = parameters;
        flat.flatness.clear();
        return resolveOptics(flat);
    }
}

std::vector<double> shownLevels(const Parameters& parameters, double wavelength) {
    try {
        return levelCurve(parameters, wavelength).values;
    } catch (const ParameterError&) {
        return {};
    }
}

} // namespace zoneplate::studio
