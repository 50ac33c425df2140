#include "zoneplate/display/wavefront.hpp"

#include <algorithm>
#include <cmath>

namespace zoneplate {
namespace {

double binomial(int count, int chosen) {
    double ways = 1;
    for (int index = 1; index <= chosen; ++index) {
        ways = ways * (count - chosen + index) / index;
    }
    return ways;
}

double alternating(int index) {
    return index % 2 == 0 ? 1 : -1;
}

Vec2 centreOf(Size size) {
    return {std::floor(size.width / 2.0), std::floor(size.height / 2.0)};
}

} // namespace

Wavefront::Wavefront(const Parameters& parameters, double wavelength)
    : size_(cutOf(parameters).panel), wavelength_(wavelength),
      radius_(std::hypot(size_.width * parameters.pitch.x, size_.height * parameters.pitch.y) / 2),
      centre_(centreOf(size_)), step_{parameters.pitch.x / radius_, parameters.pitch.y / radius_} {}

Wavefront& Wavefront::addZernike(const Zernike& terms, double factor) {
    for (const auto& [noll, path] : terms) {
        const int n = static_cast<int>((std::sqrt(8.0 * noll - 7) - 1) / 2);
        const int place = noll - n * (n + 1) / 2;
        const int m = n % 2 + 2 * ((place - n % 2) / 2);
        const double turns = factor * path / wavelength_ * std::sqrt((m == 0 ? 1 : 2) * (n + 1.0));
        // The radial polynomial is rᵐ times powers of x² + y². With cos mθ or sin mθ, rᵐ makes the real or the
        // imaginary part of (x + iy)ᵐ; odd indices have the sine.
        for (int power = 0; power <= (n - m) / 2; ++power) {
            const int s = (n - m) / 2 - power;
            const double radial = alternating(s) * binomial(n - s, s) * binomial(n - 2 * s, power);
            for (int ofSquare = 0; ofSquare <= power; ++ofSquare) {
                for (int ofY = m == 0 ? 0 : noll % 2; ofY <= m; ofY += 2) {
                    coefficients_.at(2 * ofSquare + ofY).at(2 * (power - ofSquare) + m - ofY) +=
                        turns * radial * binomial(power, ofSquare) * binomial(m, ofY) * alternating(ofY / 2);
                }
            }
        }
    }
    return *this;
}

Wavefront& Wavefront::addLens(std::optional<double> focalLength, double factor) {
    const double turns = focalLength ? -factor * radius_ * radius_ / (2 * wavelength_ * *focalLength) : 0;
    coefficients_[0][2] += turns;
    coefficients_[2][0] += turns;
    return *this;
}

Vec2 Wavefront::steepestSlope() const {
    // Slopes have at most degree 6, and are mostly steepest on the edge, which this grid includes.
    constexpr int kSteps = 16;
    Vec2 steepest;
    for (int down = 0; down <= kSteps && !isFlat(); ++down) {
        for (int across = 0; across <= kSteps; ++across) {
            const double column = (size_.width - 1.0) * across / kSteps;
            const double row = (size_.height - 1.0) * down / kSteps;
            steepest = {std::max(steepest.x, std::abs(turnsAt(column + 0.5, row) - turnsAt(column - 0.5, row))),
                        std::max(steepest.y, std::abs(turnsAt(column, row + 0.5) - turnsAt(column, row - 0.5)))};
        }
    }
    return steepest;
}

} // namespace zoneplate
