#include "zoneplate/core/parameters.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/display/calibration.hpp"

#include <array>

namespace zoneplate {
namespace {

constexpr double kTightestSpectralTolerance = 1e-5;

} // namespace

int highestLevel(Bits bits) {
    constexpr std::array kHighest{1, 15, 255, 1023, 4095, 65535, 1};
    return kHighest.at(static_cast<std::size_t>(bits));
}

Cut cutOf(const Parameters& parameters) {
    return parameters.cutFrom.value_or(Cut{parameters.size});
}

Parameters wholePanel(Parameters parameters) {
    parameters.size = cutOf(parameters).panel;
    parameters.cutFrom.reset();
    return parameters;
}

void validate(const Parameters& parameters) {
    // The ranges are those of the table: a value is in range if its text can be read back.
    Parameters scratch;
    for (const ParameterSpec& spec : parameterTable()) {
        spec.parse(scratch, spec.format(parameters));
    }
    if (parameters.method == Method::Spectral && parameters.tolerance < kTightestSpectralTolerance) {
        throw ParameterError("tolerance", "tolerance: the spectral method goes down to " +
                                              formatNumber(kTightestSpectralTolerance) + "; for " +
                                              formatNumber(parameters.tolerance) + " choose the direct method");
    }
    if (const Cut cut = cutOf(parameters);
        cut.left + parameters.size.width > cut.panel.width || cut.top + parameters.size.height > cut.panel.height) {
        throw ParameterError("cut-from", "cut-from: a size of " + parameterSpec("size").format(parameters) +
                                             " reaches past the edge of " +
                                             parameterSpec("cut-from").format(parameters));
    }
    if (parameters.planes > 1 && !parameters.focusTo) {
        throw ParameterError("planes", "planes: a sweep also needs focus-to, the depth of its last plane");
    }
    if (parameters.encoding == Encoding::WeightedGs && !parameters.focalLength) {
        throw ParameterError("encoding", "encoding: weighted-gs makes spots behind a lens, and needs its focal-length");
    }
    for (const double wavelength : parameters.wavelengths) {
        levelCurve(parameters, wavelength); // Refuses a calibration that does not suit the panel.
    }
    resolveOptics(parameters); // Refuses a carrier that would alias.
}

} // namespace zoneplate
