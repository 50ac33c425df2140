#pragma once

#include "zoneplate/compute/tally.hpp"
#include "zoneplate/scene/emitters.hpp"

namespace zoneplate {

/// A fixed choice of items, few enough to sort for every frame: one from each of `size` equal runs. Its place in the
/// run is a hash, because a fixed stride can fall in step with the rows of a scan or an image.
struct ThinnedSample {
    long items;
    long size;

    ThinnedSample(long itemCount, long mostSize) : items(itemCount), size(std::min(itemCount, mostSize)) {}

    [[nodiscard]] constexpr long item(long slot) const {
        const long begin = slot * items / size;
        const long end = (slot + 1) * items / size;
        return begin + static_cast<long>(scramble(slot) % (end - begin));
    }
};

/// Cuts a range into the bins of a tally.
template <class Real>
struct Binning {
    Real low;
    Real binsPerUnit;

    Binning(Real from, Real to) : low(from), binsPerUnit(to > from ? kTallyBins / (to - from) : 0) {}

    /// NaN goes to the first bin.
    [[nodiscard]] constexpr std::uint8_t binOf(Real value) const {
        const Real place = (value - low) * binsPerUnit;
        const Real fromFirst = place > 0 ? place : 0;
        return static_cast<int>(fromFirst < kTallyBins - 1 ? fromFirst : kTallyBins - 1);
    }
};

} // namespace zoneplate
