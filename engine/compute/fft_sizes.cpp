#include "zoneplate/compute/fft_sizes.hpp"

#include <cmath>
#include <initializer_list>

namespace zoneplate {
namespace {

/// The least multiple of 16 at or above `least` that is one of the odd factors times a power of two.
double firstOn(std::initializer_list<int> oddFactors, double least) {
    constexpr double kBeyondAnyMemory = 1e15;
    least = std::fmax(std::fmin(least, kBeyondAnyMemory), 32);
    double best = 2 * least;
    for (const int factor : oddFactors) {
        double length = std::ldexp(factor, std::ilogb(least / factor));
        length *= length < least ? 2 : 1;
        best = std::fmin(best, std::fmax(length, 16.0 * factor));
    }
    return best;
}

} // namespace

double fftLength(double least) {
    return firstOn({1, 3, 5, 7, 9, 15, 21, 27, 45}, least);
}

double closeFftLength(double least) {
    return firstOn({1, 3, 5, 7, 9, 15, 21, 25, 27, 35, 45, 49, 63, 75, 81, 105, 135, 225}, least);
}

} // namespace zoneplate
