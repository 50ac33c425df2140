#pragma once

#include "zoneplate/compute/tile_jobs.hpp"

#include <cuda_fp16.h>

// The tile product on tensor cores. A block makes the profiles of a few entries in shared memory while it multiplies
// those of the previous few. A complex sample is one 32-bit word of two halves, so the real and imaginary parts are
// neighbours along the matrix product's inner dimension:
//
//   re = (down.re, −down.im) · (across.re, across.im)        im = (down.im, down.re) · (across.re, across.im)
namespace zoneplate::cuda::detail {

template <int Side>
struct TensorShape {
    /// A warp sums 32 rows of one or two groups of 32 columns.
    static constexpr int kGroups = Side == 128 ? 2 : 1;
    static constexpr int kWarpsAcross = Side / (32 * kGroups);
    static constexpr int kThreads = kWarpsAcross * Side;
    static constexpr int kBlocksPerMultiprocessor = Side == 128 ? 1 : 4;
    /// A thread makes a quad of neighbouring samples of each axis for a pair of entries.
    static constexpr int kQuads = Side / 4;
    static constexpr int kSweeps = Side == 128 ? 2 : 1;
    static constexpr int kPairs = kSweeps * kThreads / kQuads;
    /// The padding spreads the reads of a warp over all banks.
    static constexpr int kStride = 2 * kQuads + 2;
};

template <int Side, class Term>
struct TensorShared {
    using Shape = TensorShape<Side>;
    /// By buffer, axis and pair; then the first halves of all quads, and the second halves. A half holds two samples,
    /// each for both entries, which is the order in which the matrix instruction wants them in its registers.
    uint4 profiles[2][2][Shape::kPairs * Shape::kStride];
    Term terms[Shape::kThreads];
};

inline __device__ unsigned packHalves(ComplexF value) {
    const __half2 pair = __floats2half2_rn(value.re, value.im);
    return *reinterpret_cast<const unsigned*>(&pair);
}

/// The same value, in a form that the compiler keeps in a register. It would otherwise work it out again from the
/// thread's index in every round, and wait for that.
inline __device__ int pinned(int value) {
    return __shfl_xor_sync(0xffffffffU, value, 0);
}

/// sums += a · b, for 16 rows, 8 columns and 8 entries.
inline __device__ void multiplyAdd(float (&sums)[4], unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0,
                                   unsigned b1) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};"
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}

/// One warp's part of a tile. Rows and columns are dealt to the matrix fragments so that a lane reads whole quads:
/// lane 4·g + t reads quad g of pair t, and ends up with rows 4·g … 4·g + 3 of columns 8·t … 8·t + 7.
template <int Groups>
struct WarpSums {
    float re[Groups][2][4][4] = {};
    float im[Groups][2][4][4] = {};

    /// Adds four pairs of entries. Both pointers are at the first half of this lane's quad.
    template <int Quads>
    __device__ void add(const uint4* across, const uint4* down) {
        uint4 columns[Groups][2];
#pragma unroll
        for (int half = 0; half < 2 * Groups; ++half) {
            columns[half / 2][half % 2] = across[8 * (half / 2) + half % 2 * Quads];
        }
#pragma unroll
        for (int half = 0; half < 2; ++half) {
            const uint4 rows = down[half * Quads];
            const auto conjugate = [](unsigned word) { return word ^ 0x80000000U; };
            const auto swapped = [](unsigned word) { return __byte_perm(word, 0, 0x1032); };
#pragma unroll
            for (int n = 0; n < 4 * Groups; ++n) {
                const uint4& both = columns[n / 4][n / 2 % 2];
                const unsigned first = n % 2 == 0 ? both.x : both.z;
                const unsigned second = n % 2 == 0 ? both.y : both.w;
                multiplyAdd(re[n / 4][half][n % 4], conjugate(rows.x), conjugate(rows.z), conjugate(rows.y),
                            conjugate(rows.w), first, second);
                multiplyAdd(im[n / 4][half][n % 4], swapped(rows.x), swapped(rows.z), swapped(rows.y), swapped(rows.w),
                            first, second);
            }
        }
    }

    /// `left` and `top` are this lane's first column and row.
    template <class Profile>
    __device__ void store(const Profile& profile, int left, int top, int side, ComplexF* tile) const {
#pragma unroll
        for (int group = 0; group < Groups; ++group) {
#pragma unroll
            for (int row = 0; row < 4; ++row) {
                const float rowGain = profile.gain(1, top + row);
#pragma unroll
                for (int column = 0; column < 8; column += 2) {
                    const int x = left + 32 * group + column;
                    const int part = row % 2 * 2 + column / 4;
                    const auto& reals = re[group][row / 2];
                    const auto& imaginaries = im[group][row / 2];
                    const float gain = rowGain * profile.gain(0, x);
                    const float nextGain = rowGain * profile.gain(0, x + 1);
                    *reinterpret_cast<float4*>(tile + (top + row) * side + x) = {
                        gain * reals[column % 4][part], gain * imaginaries[column % 4][part],
                        nextGain * reals[column % 4 + 1][part], nextGain * imaginaries[column % 4 + 1][part]};
                }
            }
        }
    }
};

template <int Side, class Profile>
__global__ void __launch_bounds__(TensorShape<Side>::kThreads, TensorShape<Side>::kBlocksPerMultiprocessor)
    tensorProduct(const Profile profile, const TileWork work, ComplexF* tiles) {
    using Shape = TensorShape<Side>;
    using Term = typename Profile::Term;
    extern __shared__ uint4 sharedMemory[];
    auto& shared = *reinterpret_cast<TensorShared<Side, Term>*>(sharedMemory);

    const TileJob job = work.jobs[blockIdx.x];
    const int left = blockIdx.y * Side;
    const int top = blockIdx.z * Side;
    const int madeQuad = threadIdx.x % Shape::kQuads;
    const int madePair = pinned(threadIdx.x / Shape::kQuads);
    const int warp = threadIdx.x / 32;
    const int warpLeft = warp % Shape::kWarpsAcross * 32 * Shape::kGroups;
    const int warpTop = warp / Shape::kWarpsAcross * 32;
    const int readQuad = threadIdx.x % 32 / 4;
    const int readPair = threadIdx.x % 4;
    // Warps four apart share a scheduler. They take the two jobs in opposite order, so both of its units stay busy.
    const bool multipliesFirst = __shfl_sync(0xffffffffU, warp / 4 % 2, 0) == 0;
    const int madeAt = pinned(madePair * Shape::kStride + madeQuad);
    const int columnsAt = pinned(readPair * Shape::kStride + warpLeft / 4 + readQuad);
    const int rowsAt = pinned(readPair * Shape::kStride + warpTop / 4 + readQuad);

    typename Profile::Sample samples[2][4] = {};
    const auto makeStage = [&](int buffer, int firstTerm) {
#pragma unroll
        for (int sweep = 0; sweep < Shape::kSweeps; ++sweep) {
            const int skipped = sweep * Shape::kPairs / Shape::kSweeps;
            const int pair = madePair + skipped;
            const Term terms[2] = {shared.terms[firstTerm + 2 * pair], shared.terms[firstTerm + 2 * pair + 1]};
#pragma unroll
            for (int axis = 0; axis < 2; ++axis) {
                const auto word = [&](int n, int which) {
                    const unsigned value = packHalves(profile.value(terms[which], axis, samples[axis][n]));
                    return profile.lit(terms[which], axis, samples[axis][n]) ? value : 0;
                };
                shared.profiles[buffer][axis][skipped * Shape::kStride + madeAt] = {word(0, 0), word(0, 1), word(1, 0),
                                                                                    word(1, 1)};
                shared.profiles[buffer][axis][skipped * Shape::kStride + madeAt + Shape::kQuads] = {
                    word(2, 0), word(2, 1), word(3, 0), word(3, 1)};
            }
        }
    };
    WarpSums<Shape::kGroups> sums;
    const auto addStage = [&](int buffer) {
#pragma unroll
        for (int step = 0; step < Shape::kPairs; step += 4) {
            sums.template add<Shape::kQuads>(&shared.profiles[buffer][0][step * Shape::kStride + columnsAt],
                                             &shared.profiles[buffer][1][step * Shape::kStride + rowsAt]);
        }
    };

    int buffer = 0;
    bool pending = false;
    std::uint32_t entry = job.begin + threadIdx.x;
    std::uint32_t item = entry < job.end ? work.items[entry] : 0;
    for (std::uint32_t first = job.begin; first < job.end; first += Shape::kThreads) {
        shared.terms[threadIdx.x] = entry < job.end ? profile.term(job.bin, item) : Term{};
        entry += Shape::kThreads;
        item = entry < job.end ? work.items[entry] : 0;
        __syncthreads();
        const int count = min(Shape::kThreads, static_cast<int>(job.end - first));
        for (int pass = 0; pass < profile.passes; ++pass) {
#pragma unroll
            for (int n = 0; n < 4; ++n) {
                samples[0][n] = profile.sample(pass, 0, left + 4 * madeQuad + n);
                samples[1][n] = profile.sample(pass, 1, top + 4 * madeQuad + n);
            }
            for (int firstTerm = 0; firstTerm < count; firstTerm += 2 * Shape::kPairs) {
                if (!multipliesFirst) {
                    makeStage(buffer ^ 1, firstTerm);
                }
                if (pending) {
                    addStage(buffer);
                }
                if (multipliesFirst) {
                    makeStage(buffer ^ 1, firstTerm);
                }
                if (firstTerm == 2 * Shape::kPairs && entry < job.end) {
                    // By now the next item has arrived, and what it names can follow while this batch is worked on.
                    asm volatile("prefetch.L1 [%0];" ::"l"(profile.storageOf(item)));
                }
                buffer ^= 1;
                pending = true;
                __syncthreads();
            }
        }
    }
    addStage(buffer);
    sums.store(profile, left + warpLeft + 8 * readPair, top + warpTop + 4 * readQuad, work.side,
               tiles + static_cast<long>(blockIdx.x) * work.side * work.side);
}

} // namespace zoneplate::cuda::detail
