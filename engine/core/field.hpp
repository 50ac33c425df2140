#pragma once

#include "zoneplate/core/geometry.hpp"

#include <complex>
#include <variant>
#include <vector>

namespace zoneplate {

/// A complex field in host memory: a plane for each wavelength, row by row from the top.
struct Field {
    using Single = std::vector<std::complex<float>>;
    using Double = std::vector<std::complex<double>>;

    Size size;
    int channels = 0;
    std::variant<Single, Double> samples; ///< Double below a tolerance of 1e-6.
};

} // namespace zoneplate
