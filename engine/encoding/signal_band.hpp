#pragma once

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/propagation/propagate.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The padded grid on which an optimiser works, and which of its frequencies hold the signal.
class SignalBand {
public:
    SignalBand(const Context& context, const Channel& channel)
        : period_(gridSize(context, periodAlong(channel.x), periodAlong(channel.y))),
          across_(binsAlong(channel.x, period_.width, 1)), down_(binsAlong(channel.y, period_.height, -1)) {}

    [[nodiscard]] Size period() const { return period_; }
    [[nodiscard]] ZONEPLATE_KERNEL bool holds(int column, int row) const {
        return std::max(across_.outside(column), down_.outside(row)) <= 0;
    }

private:
    struct Bins {
        float turnsPerBin;
        float carrier;
        float halfBand;

        [[nodiscard]] ZONEPLATE_KERNEL float outside(int bin) const {
            return std::abs(wrapped(static_cast<float>(bin) * turnsPerBin - carrier)) - halfBand;
        }
    };

    /// Without a dark border, here of 32 resolution cells, a pattern would fit only by wrapping round.
    static double periodAlong(const Axis& axis) { return fftLength(axis.pixels + 32 / axis.bandwidth); }

    static Bins binsAlong(const Axis& axis, int length, int sign) {
        // The grid samples the spectrum coarsely; a wider band keeps the error between its samples out of the iris.
        constexpr double kWidening = 1.02;
        return {1 / static_cast<float>(length), static_cast<float>(sign * axis.carrier),
                static_cast<float>(kWidening * axis.bandwidth / 2)};
    }

    Size period_;
    Bins across_;
    Bins down_;
};

} // namespace zoneplate::ZONEPLATE_BACKEND
