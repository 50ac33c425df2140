#pragma once

#include "zoneplate/compute/cuda/launch.cuh"
#include "zoneplate/compute/cuda/line_transform.cuh"
#include "zoneplate/compute/phase.hpp"

#include <cstdint>

// The two kernels of tile_layers.cuh. Between them lie strips: for each layer and used row of cores, the band's
// frequencies along x by a tile's frequencies along y. A strip is stored in groups of kGroup columns, so that both
// kernels use whole sectors of device memory.
namespace zoneplate::cuda {

/// Layers of tiles in the frequency domain. Each core has the jobs that TileJobs says, and each job a tile.
struct TileLayers {
    const ComplexF* tiles;
    const std::uint32_t* firstJob; ///< By layer, row and column of cores.
    std::uint32_t jobsBefore;      ///< The job of the first tile.
    int count;
};

namespace detail {

constexpr int kGroup = 4;

struct LayerWork {
    TileLayers layers;
    LineWork across;
    LineWork down;
    ComplexF* strips;
    int stripCells;

    [[nodiscard]] __device__ const std::uint32_t* jobsOfRow(int layer, int row) const {
        return layers.firstJob + (layer * down.line.cores + row) * across.line.cores;
    }
    [[nodiscard]] __device__ ComplexF* strip(int layer, int row) const {
        return strips + static_cast<long>(layer * down.line.usedCount + row - down.line.firstUsed) * stripCells;
    }
    [[nodiscard]] __device__ unsigned placeInStrip(unsigned column, unsigned frequency) const {
        return (column / kGroup * across.line.side + frequency) * kGroup + column % kGroup;
    }
};

/// One row of frequencies of each tile in a row of cores.
struct TileRows {
    const ComplexF* firstRow;
    const std::uint32_t* firstJob;
    std::uint32_t jobsBefore;
    int side;

    [[nodiscard]] __device__ bool holds(int tile) const { return firstJob[tile] != firstJob[tile + 1]; }

    __device__ __forceinline__ void load(ComplexF (&values)[kLineLanes], int tile, int /*line*/, int first,
                                         int step) const {
        const ComplexF* cells = firstRow + static_cast<long>(firstJob[tile] - jobsBefore) * side * side + first;
#pragma unroll
        for (int n = 0; n < kLineLanes; ++n) {
            values[n] = cells[n * step];
        }
        for (std::uint32_t job = firstJob[tile] + 1; job < firstJob[tile + 1]; ++job) {
            cells += side * side;
#pragma unroll
            for (int n = 0; n < kLineLanes; ++n) {
                values[n] += cells[n * step];
            }
        }
    }
};

/// A few neighbouring columns of each strip in a layer.
struct StripColumns {
    const LayerWork& work;
    int layer;
    int firstColumn;

    [[nodiscard]] __device__ bool holds(int row) const {
        return *work.jobsOfRow(layer, row) != *work.jobsOfRow(layer, row + 1);
    }

    __device__ __forceinline__ void load(ComplexF (&values)[kLineLanes], int row, int line, int first, int step) const {
        const ComplexF* cells = work.strip(layer, row) + work.placeInStrip(firstColumn + line, first);
#pragma unroll
        for (int n = 0; n < kLineLanes; ++n) {
            values[n] = cells[n * step * kGroup];
        }
    }
};

/// A block for each layer, used row of cores and frequency along y.
static __global__ void __launch_bounds__(kMostLineThreads, 2) transformAcross(const __grid_constant__ LayerWork work) {
    const int side = work.across.line.side;
    const int layer = blockIdx.z;
    const int row = work.down.line.firstUsed + blockIdx.y;
    const int frequency = blockIdx.x;
    if (!StripColumns{work, layer, 0}.holds(row)) {
        return;
    }
    const LineTransform<1> transform(work.across, &sharedAs<ComplexF>());
    ComplexF results[kLineLanes];
    transform.run(
        TileRows{work.layers.tiles + frequency * side, work.jobsOfRow(layer, row), work.layers.jobsBefore, side},
        results);
    if (!transform.hasResults()) {
        return;
    }
    ComplexF* strip = work.strip(layer, row);
#pragma unroll
    for (int n = 0; n < kLineLanes; ++n) {
        const int bin = transform.binOf(n);
        if (transform.isKept(n) && transform.inBand(bin)) {
            strip[work.placeInStrip(bin + work.across.line.highest, frequency)] = results[n];
        }
    }
}

/// Sums a few columns over the layers, in registers.
template <int Lines, class Sink>
__device__ __forceinline__ void sumLayers(const LayerWork& work, const Sink& sink,
                                          const LineTransform<Lines>& transform, int firstColumn, int binX,
                                          ComplexF (&sums)[kLineLanes]) {
    // Phases are in steps of 2^−32 turn, so whole turns drop out of a product and nothing is rounded.
    constexpr double kStepsPerTurn = 1LL << 32;
    std::uint32_t stepsPerLayer[kLineLanes];
#pragma unroll
    for (int n = 0; n < kLineLanes; ++n) {
        if (transform.isKept(n)) {
            stepsPerLayer[n] = __double2ll_rn(sink.turnsPerLayer(binX, transform.binOf(n)) * kStepsPerTurn);
            sums[n] = {};
        }
    }
    for (int layer = 0; layer < work.layers.count; ++layer) {
        if (*work.jobsOfRow(layer, 0) == *work.jobsOfRow(layer + 1, 0)) {
            continue;
        }
        ComplexF results[kLineLanes];
        transform.run(StripColumns{work, layer, firstColumn}, results);
        __syncthreads();
        if (transform.hasResults()) {
#pragma unroll
            for (int n = 0; n < kLineLanes; ++n) {
                if (transform.isKept(n)) {
                    const auto steps = static_cast<std::int32_t>(stepsPerLayer[n] * layer);
                    const float angle = static_cast<float>(steps) * static_cast<float>(2 * kPi / kStepsPerTurn);
                    const ComplexF turn{__cosf(angle), __sinf(angle)};
                    sums[n] = {sums[n].re + results[n].re * turn.re - results[n].im * turn.im,
                               sums[n].im + results[n].re * turn.im + results[n].im * turn.re};
                }
            }
        }
    }
}

/// A block for every few columns of the band. A lone layer takes half the registers, which lets in more blocks.
template <int Lines, bool Lone, class Sink>
__global__ void __launch_bounds__(kMostLineThreads, Lone ? 2 : 1)
    transformDown(const __grid_constant__ LayerWork work, const __grid_constant__ Sink sink) {
    const LineTransform<Lines> transform(work.down, &sharedAs<ComplexF>());
    const int firstColumn = blockIdx.x * Lines;
    const int binX = firstColumn + transform.resultLine() - work.across.line.highest;
    ComplexF sums[kLineLanes];
    if constexpr (Lone) {
        transform.run(StripColumns{work, 0, firstColumn}, sums);
    } else {
        sumLayers(work, sink, transform, firstColumn, binX, sums);
    }
    if (!transform.hasResults() || binX >= work.across.line.highest) {
        return;
    }
    // No store comes between the loads, so they are all under way at once.
    const auto inBand = [&](int n) { return transform.isKept(n) && transform.inBand(transform.binOf(n)); };
#pragma unroll
    for (int n = 0; n < kLineLanes; ++n) {
        if (transform.isKept(n)) {
            sums[n] = sink.finished(binX, inBand(n) ? transform.binOf(n) : 0, sums[n]);
        }
    }
#pragma unroll
    for (int n = 0; n < kLineLanes; ++n) {
        if (inBand(n)) {
            sink.cell(binX, transform.binOf(n)) = sums[n];
        }
    }
}

} // namespace detail
} // namespace zoneplate::cuda
