#pragma once

#include "zoneplate/compute/cpu/loops.hpp"

#include <array>
#include <atomic>
#include <numeric>

// Included by compute/tally.hpp.
namespace zoneplate::cpu {

template <class Body>
void tally(Context& /*context*/, long count, std::uint64_t* counts, const Body& body) {
    constexpr long kItems = 32768;
    // Neighbours often share a bin. Separate counters for them keep each increment from waiting for the last.
    constexpr int kLanes = 4;
    inParallel(count, kItems, [&](long begin, long end) {
        // Finding the bins is vectorised; counting them cannot be.
        std::array<std::uint8_t, kItems> bins;
        detail::runItems([body, begin, found = bins.data()](long index) { found[index - begin] = body(index); }, begin,
                         end);
        std::array<std::array<std::uint32_t, kLanes>, kTallyBins> lanes{};
        ZONEPLATE_UNROLL
        for (std::size_t item = 0; item < static_cast<std::size_t>(end - begin); ++item) {
            ++lanes[bins[item]][item % kLanes];
        }
        for (int bin = 0; bin < kTallyBins; ++bin) {
            std::atomic_ref(counts[bin]) += std::reduce(lanes[bin].begin(), lanes[bin].end());
        }
    });
}

} // namespace zoneplate::cpu
