#pragma once

#include "zoneplate/core/parameters.hpp"

#include <array>

namespace zoneplate {

/// A smooth phase over the whole panel at one wavelength, as a polynomial. It can be copied into kernels.
class Wavefront {
public:
    /// Flat.
    Wavefront(const Parameters& parameters, double wavelength);

    /// Over the circle through the panel's corners, with x to the right and y up.
    Wavefront& addZernike(const Zernike& terms, double factor = 1);
    /// A positive focal length makes the light converge.
    Wavefront& addLens(std::optional<double> focalLength, double factor = 1);

    [[nodiscard]] bool isFlat() const { return coefficients_ == decltype(coefficients_){}; }

    [[nodiscard]] constexpr double turnsAt(double column, double row) const {
        const double x = (column - centre_.x) * step_.x;
        const double y = (centre_.y - row) * step_.y;
        double sum = 0;
        for (int ofY = kDegree; ofY >= 0; --ofY) {
            double line = 0;
            for (int ofX = kDegree - ofY; ofX >= 0; --ofX) {
                line = line * x + coefficients_[ofY][ofX];
            }
            sum = sum * y + line;
        }
        return sum;
    }

    /// Cycles a pixel, along x and along y.
    [[nodiscard]] Vec2 steepestSlope() const;

private:
    static constexpr int kDegree = 7;
    static_assert((kDegree + 1) * (kDegree + 2) / 2 == kLastZernikeTerm);

    Size size_;
    double wavelength_;
    double radius_;
    Vec2 centre_;
    Vec2 step_; ///< The pitch, in radii.
    std::array<std::array<double, kDegree + 1>, kDegree + 1> coefficients_{};
};

} // namespace zoneplate
