#pragma once

#include "zoneplate/core/error.hpp"

#include <functional>
#include <stop_token>

namespace zoneplate {

/// How a caller follows and stops long work.
struct Control {
    std::stop_token stop;
    /// Receives the share that is done, 0 to 1, on the thread that made the call. May be empty.
    std::function<void(double)> progress;

    /// Reports progress, and throws Cancelled if a stop was requested.
    void advance(double share) const {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        if (progress) {
            progress(share);
        }
    }

    /// A control for step `index` of `count` equal steps. It must not outlive this one.
    [[nodiscard]] Control step(double index, double count) const {
        return {stop, [this, index, count](double share) { advance((index + share) / count); }};
    }
};

} // namespace zoneplate
