#include "zoneplate/compute/bins.hpp"

#include "zoneplate/compute/algorithms.hpp"
#include "zoneplate/compute/loops.hpp"

#include <cub/device/device_radix_sort.cuh>

#include <bit>

namespace zoneplate::cuda {
namespace {

// Up to here, a radix sort spends most of its time on starting and ending its many kernels.
constexpr std::uint32_t kFewKeys = 1 << 19;
constexpr std::uint32_t kFewBins = 1 << 12;
constexpr std::uint32_t kKeysAtOnce = 16 * detail::kWarp;

/// A warp takes a run of keys. It counts those of each bin, and notes for each key how many of its like came before.
__global__ void __launch_bounds__(detail::kWarp)
    countRuns(const std::uint32_t* keys, std::uint32_t count, std::uint32_t runLength, std::uint32_t lastBin,
              std::uint32_t* ranks, std::uint32_t* countsByBinAndRun) {
    __shared__ std::uint32_t counts[kFewBins + 1];
    const unsigned lane = threadIdx.x;
    for (std::uint32_t bin = lane; bin <= lastBin; bin += detail::kWarp) {
        counts[bin] = 0;
    }
    for (std::uint32_t first = blockIdx.x * runLength; first < (blockIdx.x + 1) * runLength; first += kKeysAtOnce) {
        std::uint32_t own[kKeysAtOnce / detail::kWarp];
#pragma unroll
        for (std::uint32_t step = 0; step < kKeysAtOnce; step += detail::kWarp) {
            own[step / detail::kWarp] = first + step + lane < count ? keys[first + step + lane] : lastBin;
        }
#pragma unroll
        for (std::uint32_t step = 0; step < kKeysAtOnce; step += detail::kWarp) {
            const std::uint32_t key = own[step / detail::kWarp];
            const unsigned alike = __match_any_sync(0xffffffffU, key);
            __syncwarp();
            const std::uint32_t rank = counts[key] + __popc(alike & ((1U << lane) - 1));
            __syncwarp();
            if (alike >> lane == 1) {
                counts[key] = rank + 1;
            }
            if (first + step + lane < count) {
                ranks[first + step + lane] = rank;
            }
        }
    }
    __syncwarp();
    for (std::uint32_t bin = lane; bin <= lastBin; bin += detail::kWarp) {
        countsByBinAndRun[bin * gridDim.x + blockIdx.x] = counts[bin];
    }
}

void sortByCounting(Context& context, const std::uint32_t* keys, std::uint32_t count, std::uint32_t binCount,
                    Bins& bins) {
    const auto runLength = static_cast<std::uint32_t>(detail::blocksFor(binCount + 1, 2 * kKeysAtOnce) * kKeysAtOnce);
    const auto runs = static_cast<std::uint32_t>(detail::blocksFor(std::max(count, 1U), runLength));
    const std::uint32_t placeCount = (binCount + 1) * runs;
    const Buffer<std::uint32_t> scratch = context.allocate<std::uint32_t>(placeCount + count);
    std::uint32_t* places = scratch.data();
    std::uint32_t* ranks = places + placeCount;
    countRuns<<<runs, detail::kWarp, 0, context.stream()>>>(keys, count, runLength, binCount, ranks, places);
    detail::checkLaunch();
    exclusiveScan(context, {places, placeCount});

    std::uint32_t* order = bins.order.data();
    std::uint32_t* starts = bins.starts.data();
    forEach(context, std::max(count, binCount + 1), [=] ZONEPLATE_KERNEL(long index) {
        const auto item = static_cast<std::uint32_t>(index);
        if (item < count) {
            order[places[keys[item] * runs + item / runLength] + ranks[item]] = item;
        }
        if (item <= binCount) {
            starts[item] = places[item * runs];
        }
    });
}

} // namespace

// This calls CUB, which Thrust's sort is built on, because only there can it be told how few bits a key has.
Bins sortIntoBins(Context& context, std::span<const std::uint32_t> keys, std::uint32_t binCount) {
    const auto count = static_cast<std::uint32_t>(keys.size());
    Bins bins{context.allocate<std::uint32_t>(count), context.allocate<std::uint32_t>(binCount + 1L)};
    if (count <= kFewKeys && binCount <= kFewBins) {
        sortByCounting(context, keys.data(), count, binCount, bins);
        return bins;
    }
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
