#pragma once

#include "zoneplate/compute/cuda/loops.cuh"

// Included by compute/tally.hpp.
namespace zoneplate::cuda {
namespace detail {

/// A block has a thread for each bin. It counts in shared memory, and adds its counts to the whole once.
template <class Body>
__global__ void __launch_bounds__(kTallyBins) tallyItems(const Body body, long count, unsigned long long* counts) {
    __shared__ unsigned blockCounts[kTallyBins];
    blockCounts[threadIdx.x] = 0;
    __syncthreads();
    const long stride = static_cast<long>(gridDim.x) * kTallyBins;
    for (long index = static_cast<long>(blockIdx.x) * kTallyBins + threadIdx.x; index < count; index += stride) {
        const std::uint8_t bin = body(index);
        atomicAdd(&blockCounts[bin], 1U);
    }
    __syncthreads();
    if (blockCounts[threadIdx.x] > 0) {
        atomicAdd(&counts[threadIdx.x], static_cast<unsigned long long>(blockCounts[threadIdx.x]));
    }
}

} // namespace detail

template <class Body>
void tally(Context& context, long count, std::uint64_t* counts, const Body& body) {
    const long blocks = std::clamp(detail::blocksFor(count, 16 * kTallyBins), 1L, 1024L);
    detail::tallyItems<<<blocks, kTallyBins, 0, context.stream()>>>(body, count,
                                                                    reinterpret_cast<unsigned long long*>(counts));
    detail::checkLaunch();
}

} // namespace zoneplate::cuda
