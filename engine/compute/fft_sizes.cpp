#include "zoneplate/compute/fft_sizes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace zoneplate {

double fftLength(double least, int multiple) {
    constexpr std::array kRungs{32, 36, 40, 42, 45, 48, 54, 56, 60};
    constexpr double kBeyondAnyMemory = 1e15;
    least = std::fmin(least, kBeyondAnyMemory);
    for (long octave = 1L << std::max(0, std::ilogb(std::max(least, 1.0)) - 5);; octave *= 2) {
        for (const int rung : kRungs) {
            const long length = rung * octave;
            if (static_cast<double>(length) >= least && length % multiple == 0) {
                return static_cast<double>(length);
            }
        }
    }
}

} // namespace zoneplate
