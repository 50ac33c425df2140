#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"
#include "zoneplate/device/cuda_check.hpp"

#include <algorithm>
#include <cstring>

namespace zoneplate::cuda {
namespace detail {

constexpr int kThreads = 256;
constexpr int kWarp = 32;
constexpr int kCellsAcross = 64;
constexpr int kMostBlocksDown = 65535;
constexpr long kMostReducingBlocks = 1024;

inline long blocksFor(long count, int perBlock) {
    return (count + perBlock - 1) / perBlock;
}

inline void checkLaunch() {
    checkCuda(cudaGetLastError(), "launching a kernel");
}

template <class Body>
__global__ void __launch_bounds__(kThreads) runItems(const Body body, long count) {
    const long index = static_cast<long>(blockIdx.x) * kThreads + threadIdx.x;
    if (index < count) {
        body(index);
    }
}

template <class Body>
__global__ void __launch_bounds__(kThreads) runCells(const Body body, Size size, int firstRow) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = firstRow + blockIdx.y * blockDim.y + threadIdx.y;
    if (column < size.width && row < size.height) {
        body(column, row);
    }
}

/// Leaves the merged total of the first `lanes` lanes in lane 0.
template <class Total>
__device__ void mergeWarp(Total& total, int lanes) {
    static_assert(sizeof(Total) % sizeof(int) == 0);
    for (int distance = lanes / 2; distance > 0; distance /= 2) {
        int words[sizeof(Total) / sizeof(int)];
        memcpy(words, &total, sizeof(Total));
#pragma unroll
        for (int& word : words) {
            word = __shfl_down_sync(0xffffffffU, word, distance);
        }
        Total other;
        memcpy(&other, words, sizeof(Total));
        total.merge(other);
    }
}

template <class Total, class Body>
__global__ void __launch_bounds__(kThreads) sumItems(const Body body, long count, Total* blockTotals) {
    constexpr int kWarps = kThreads / kWarp;
    __shared__ alignas(Total) char storage[kWarps * sizeof(Total)];
    Total* warpTotals = reinterpret_cast<Total*>(storage);

    Total total{};
    const long stride = static_cast<long>(gridDim.x) * kThreads;
    for (long index = static_cast<long>(blockIdx.x) * kThreads + threadIdx.x; index < count; index += stride) {
        body(total, index);
    }
    mergeWarp(total, kWarp);
    if (threadIdx.x % kWarp == 0) {
        warpTotals[threadIdx.x / kWarp] = total;
    }
    __syncthreads();
    if (threadIdx.x < kWarp) {
        total = warpTotals[threadIdx.x % kWarps];
        mergeWarp(total, kWarps);
        if (threadIdx.x == 0) {
            blockTotals[blockIdx.x] = total;
        }
    }
}

template <class Total>
struct MergeTotals {
    const Total* totals;
    __device__ void operator()(Total& total, long index) const { total.merge(totals[index]); }
};

} // namespace detail

template <class Body>
void forEach(Context& context, long count, const Body& body) {
    if (count > 0) {
        detail::runItems<<<detail::blocksFor(count, detail::kThreads), detail::kThreads, 0, context.stream()>>>(body,
                                                                                                                count);
        detail::checkLaunch();
    }
}

template <class Body>
void forEachCell(Context& context, Size size, const Body& body) {
    constexpr int kRowsPerBlock = detail::kThreads / detail::kCellsAcross;
    constexpr int kRowsPerLaunch = kRowsPerBlock * detail::kMostBlocksDown;
    for (int firstRow = 0; firstRow < size.height && size.width > 0; firstRow += kRowsPerLaunch) {
        const dim3 blocks(detail::blocksFor(size.width, detail::kCellsAcross),
                          detail::blocksFor(std::min(size.height - firstRow, int{kRowsPerLaunch}), kRowsPerBlock));
        detail::runCells<<<blocks, dim3(detail::kCellsAcross, kRowsPerBlock), 0, context.stream()>>>(body, size,
                                                                                                     firstRow);
        detail::checkLaunch();
    }
}

template <class Total, class Body>
Total reduce(Context& context, long count, const Body& body) {
    const long blocks = std::clamp(detail::blocksFor(count, 4 * detail::kThreads), 1L, detail::kMostReducingBlocks);
    const Buffer<Total> totals = context.allocate<Total>(blocks + 1);
    detail::sumItems<<<blocks, detail::kThreads, 0, context.stream()>>>(body, count, totals.data() + 1);
    detail::checkLaunch();
    detail::sumItems<<<1, detail::kThreads, 0, context.stream()>>>(detail::MergeTotals<Total>{totals.data() + 1},
                                                                   blocks, totals.data());
    detail::checkLaunch();
    return context.download(totals.data(), 1).front();
}

} // namespace zoneplate::cuda
