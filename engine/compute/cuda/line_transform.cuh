#pragma once

#include "zoneplate/compute/cuda/small_transform.cuh"
#include "zoneplate/compute/tile_line.hpp"

#include <type_traits>

// From the spectra of the tiles along a line to the spectrum of the line, in a block's shared memory:
//
//  1. A thread takes 16 frequencies of a tile from device memory, and transforms them back.
//  2. What is left of the tile's transform is done, and its cells are added to the line.
//  3. The 16 interleaved parts of the line are transformed, in Stockham's passes between two buffers.
//  4. A thread joins the parts' values of one frequency into 16 frequencies of the line.
//
// Memory is in rows of 16 values, and the rows of a block's lines alternate. In steps 1 and 4 a thread has a row, and
// in steps 2 and 3 half a warp has, so banks do not conflict whatever the length.
namespace zoneplate::cuda::detail {

struct LineWork {
    TileLine line;
    LineSchedule schedule;
    const ComplexF* roots; ///< exp(−2πi·n/cells) for each cell, then exp(2πi·n/side) for each cell of a tile.
};

/// Calls call(std::integral_constant) for the one of the choices that equals `value`.
template <int... Choices, class Call>
__device__ __forceinline__ void withConstant(int value, const Call& call) {
    (void)((value == Choices && (call(std::integral_constant<int, Choices>{}), true)) || ...);
}

/// A Source has:
///
///   bool holds(tile);                               false if the tile is empty
///   void load(values, tile, line, first, step);     the frequencies first, first + step and so on
template <int Lines>
class LineTransform {
    static constexpr int kPadded = LineSchedule::kPaddedRow;

public:
    __device__ LineTransform(const LineWork& work, ComplexF* shared)
        : work_(work), rows_(work.line.cells / kLineLanes), line_(shared), spare_(shared + rows_ * Lines * kPadded) {}

    /// Whether this thread gets frequencies, and of which of the block's lines.
    [[nodiscard]] __device__ bool hasResults() const { return thread() < rows_ * Lines; }
    [[nodiscard]] __device__ int resultLine() const { return thread() % Lines; }

    /// False for the results that are beyond any band.
    static constexpr bool isKept(int result) { return result != kLineLanes / 2 - 1 && result != kLineLanes / 2; }
    [[nodiscard]] __device__ int binOf(int result) const {
        return thread() / Lines + rows_ * (result < kLineLanes / 2 ? result : result - kLineLanes);
    }
    [[nodiscard]] __device__ bool inBand(int bin) const {
        return static_cast<unsigned>(bin + work_.line.highest) < static_cast<unsigned>(2 * work_.line.highest);
    }

    /// For all threads of the block. They must be in step before it is run again.
    template <class Source>
    __device__ __forceinline__ void run(const Source& source, ComplexF (&results)[kLineLanes]) const {
        for (int cell = thread(); cell < work_.line.cells * Lines / 2; cell += threads()) {
            reinterpret_cast<float4*>(line_)[cell] = {};
        }
        withConstant<8, 4, 16, 12>(work_.line.side / kLineLanes, [&](auto rowsPerTile) {
            const int end = work_.line.firstUsed + work_.line.usedCount;
            for (int first = work_.line.firstUsed; first < end; first += work_.schedule.tilesAtOnce) {
                const int count = min(work_.schedule.tilesAtOnce, end - first);
                startTiles<rowsPerTile>(source, first, count);
                addTiles<rowsPerTile>(source, first, count);
            }
        });
        const ComplexF* parts = transformParts();
        if (hasResults()) {
#pragma unroll
            for (int lane = 0; lane < kLineLanes; ++lane) {
                results[lane] = parts[thread() * kPadded + lane];
            }
            twiddle(results, work_.roots, thread() / Lines);
            transformValues<Direction::Forward>(results);
        }
    }

private:
    static __device__ unsigned thread() { return threadIdx.x; }
    static __device__ unsigned threads() { return blockDim.x; }

    template <int RowsPerTile, class Source>
    __device__ __forceinline__ void startTiles(const Source& source, int first, int count) const {
        for (unsigned row = thread(); row < count * RowsPerTile * Lines; row += threads()) {
            const int tile = first + row / (RowsPerTile * Lines);
            if (source.holds(tile)) {
                ComplexF values[kLineLanes];
                source.load(values, tile, row % Lines, row / Lines % RowsPerTile, RowsPerTile);
                transformValues<Direction::Inverse>(values);
#pragma unroll
                for (int lane = 0; lane < kLineLanes; ++lane) {
                    spare_[row * kPadded + lane] = values[lane];
                }
            }
        }
        __syncthreads();
    }

    /// Tiles that overlap take turns at the line, so that no two threads add to one cell and the order is fixed. They
    /// are dealt to the half warps turn by turn.
    template <int RowsPerTile, class Source>
    __device__ __forceinline__ void addTiles(const Source& source, int first, int count) const {
        const LineSchedule& schedule = work_.schedule;
        const int lane = thread() % kLineLanes;
        const int which = thread() / kLineLanes % Lines;
        const int atOnce = threads() / (kLineLanes * Lines);
        const int places = schedule.turns * schedule.tilesPerTurn.value;
        for (int firstPlace = 0; firstPlace < places; firstPlace += atOnce) {
            const int place = firstPlace + thread() / (kLineLanes * Lines);
            const int ownTurn = schedule.tilesPerTurn.into(place);
            const int tile = ownTurn + (place - ownTurn * schedule.tilesPerTurn.value) * schedule.turns;
            const bool holds = place < places && tile < count && source.holds(first + tile);
            ComplexF values[RowsPerTile] = {};
            if (holds) {
#pragma unroll
                for (int n = 0; n < RowsPerTile; ++n) {
                    values[n] = spare_[((tile * RowsPerTile + n) * Lines + which) * kPadded + lane];
                }
                twiddle(values, work_.roots + work_.line.cells, lane);
                transformValues<Direction::Inverse>(values);
            }
            const int lastTurn = schedule.tilesPerTurn.into(min(firstPlace + atOnce, places) - 1);
            for (int turn = schedule.tilesPerTurn.into(firstPlace); turn <= lastTurn; ++turn) {
                if (holds && turn == ownTurn) {
                    addToLine(values, which, (first + tile) * work_.line.core() - work_.line.margin + lane);
                }
                __syncthreads();
            }
        }
    }

    /// Adds to every 16th cell from `cell`, as far as they are on the line.
    template <int Count>
    __device__ __forceinline__ void addToLine(const ComplexF (&values)[Count], int which, int cell) const {
        static_assert(kLineLanes == 1 << 4);
        const int row = cell >> 4;
        ComplexF* cells = line_ + (row * Lines + which) * kLineLanes + (cell & (kLineLanes - 1));
#pragma unroll
        for (int n = 0; n < Count; ++n) {
            if (static_cast<unsigned>(row + n) < static_cast<unsigned>(rows_)) {
                cells[n * Lines * kLineLanes] = cells[n * Lines * kLineLanes] + values[n];
            }
        }
    }

    /// Returns the buffer that holds the results.
    __device__ __forceinline__ const ComplexF* transformParts() const {
        ComplexF* from = line_;
        ComplexF* to = spare_;
        for (int index = 0; index < work_.schedule.passCount; ++index) {
            const LinePass& pass = work_.schedule.passes[index];
            withConstant<16, 15, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2>(
                pass.radix, [&](auto radix) { runPass<radix>(pass, from, to); });
            __syncthreads();
            ComplexF* const made = to;
            to = from;
            from = made;
        }
        return from;
    }

    template <int Radix>
    __device__ __forceinline__ void runPass(const LinePass& pass, const ComplexF* from, ComplexF* to) const {
        const int lane = thread() % kLineLanes;
        const int which = thread() / kLineLanes % Lines;
        const int done = pass.done.value;
        const int pitch = done == 1 ? kLineLanes : kPadded;
        for (int group = thread() / (kLineLanes * Lines); group < pass.groups;
             group += threads() / (kLineLanes * Lines)) {
            ComplexF values[Radix];
            const ComplexF* input = from + (group * Lines + which) * pitch + lane;
#pragma unroll
            for (int n = 0; n < Radix; ++n) {
                values[n] = input[n * (pass.groups * Lines * pitch)];
            }
            const int whole = pass.done.into(group) * done;
            if (done > 1) {
                twiddle(values, work_.roots, (group - whole) * pass.rootStep);
            }
            transformValues<Direction::Forward>(values);
            ComplexF* output = to + ((group + whole * (Radix - 1)) * Lines + which) * kPadded + lane;
#pragma unroll
            for (int n = 0; n < Radix; ++n) {
                output[n * (done * Lines * kPadded)] = values[n];
            }
        }
    }

    const LineWork& work_;
    int rows_;
    ComplexF* line_;
    ComplexF* spare_;
};

} // namespace zoneplate::cuda::detail
