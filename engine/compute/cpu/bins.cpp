#include "zoneplate/compute/bins.hpp"

#include "zoneplate/compute/cpu/threads.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace zoneplate::cpu {

// A counting sort, in which each thread counts and then places its own stretch of the items.
Bins sortIntoBins(Context& context, std::span<const std::uint32_t> keys, std::uint32_t binCount) {
    const auto count = static_cast<long>(keys.size());
    const long slots = binCount + 1L;
    const long stretches = std::clamp<long>(count / (4 * slots), 1, std::max(1U, std::thread::hardware_concurrency()));
    const long stretch = count / stretches + 1;
    const Buffer<std::uint32_t> cursors = context.zeros<std::uint32_t>(stretches * slots);
    Bins bins{context.allocate<std::uint32_t>(count), context.allocate<std::uint32_t>(slots)};

    inParallel(count, stretch, [&](long begin, long end) {
        std::uint32_t* counts = cursors.data() + begin / stretch * slots;
        for (long item = begin; item < end; ++item) {
            ++counts[keys[item]];
        }
    });
    std::uint32_t placed = 0;
    for (long bin = 0; bin < slots; ++bin) {
        bins.starts.data()[bin] = placed;
        for (long part = 0; part < stretches; ++part) {
            placed += std::exchange(cursors.data()[part * slots + bin], placed);
        }
    }
    inParallel(count, stretch, [&](long begin, long end) {
        std::uint32_t* next = cursors.data() + begin / stretch * slots;
        for (long item = begin; item < end; ++item) {
            bins.order.data()[next[keys[item]]++] = item;
        }
    });
    return bins;
}

} // namespace zoneplate::cpu
