#include "zoneplate/compute/bins.hpp"

#include "zoneplate/compute/algorithms.hpp"
#include "zoneplate/compute/loops.hpp"

#include <cub/device/device_radix_sort.cuh>

#include <bit>

namespace zoneplate::cuda {

// This calls CUB, which Thrust's sort is built on, because only there can it be told how few bits a key has.
Bins sortIntoBins(Context& context, std::span<const std::uint32_t> keys, std::uint32_t binCount) {
    const auto count = static_cast<std::uint32_t>(keys.size());
    Bins bins{context.allocate<std::uint32_t>(count), context.allocate<std::uint32_t>(binCount + 1L)};
    const Buffer<std::uint32_t> items = context.allocate<std::uint32_t>(count);
    const Buffer<std::uint32_t> sortedKeys = context.allocate<std::uint32_t>(count);
    fillSequence(context, {items.data(), count});

    std::size_t scratchBytes = 0;
    const auto sort = [&](void* scratch) {
        checkCuda(cub::DeviceRadixSort::SortPairs(scratch, scratchBytes, keys.data(), sortedKeys.data(), items.data(),
                                                  bins.order.data(), count, 0, std::bit_width(binCount),
                                                  context.stream()),
                  "sorting");
    };
    sort(nullptr);
    sort(context.allocate<char>(scratchBytes).data());

    const std::uint32_t* sorted = sortedKeys.data();
    std::uint32_t* starts = bins.starts.data();
    forEach(context, binCount + 1L, [=] ZONEPLATE_KERNEL(long bin) {
        std::uint32_t low = 0;
        for (std::uint32_t high = count; low < high;) {
            const std::uint32_t middle = low + (high - low) / 2;
            if (sorted[middle] < bin) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        starts[bin] = low;
    });
    return bins;
}

} // namespace zoneplate::cuda
