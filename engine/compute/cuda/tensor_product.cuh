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
    static constexpr int kBlocksPerMultiprocessor = Side == 128 ? 1 : Side == 96 ? 2 : 4;
    /// A thread makes four neighbouring samples of each axis, so one sweep of the block makes this many entries.
    static constexpr int kSweep = kThreads / (Side / 4);
    static constexpr int kStage = 2 * kSweep;
    /// In quads of samples. The padding spreads the reads of a warp over all banks.
    static constexpr int kStride = Side / 4 + 2;
};

template <int Side, class Term>
struct TensorShared {
    using Shape = TensorShape<Side>;
    uint4 profiles[2][2][Shape::kStage][Shape::kStride]; ///< By buffer, axis, entry and quad.
    Term terms[Shape::kThreads];
};

inline __device__ unsigned packHalves(ComplexF value) {
    const __half2 pair = __floats2half2_rn(value.re, value.im);
    return *reinterpret_cast<const unsigned*>(&pair);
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
/// lane 4·g + t reads quad g of entries t and t + 4, and ends up with rows 4·g … 4·g + 3 of columns 8·t … 8·t + 7.
template <int Groups>
struct WarpSums {
    float re[Groups][2][4][4] = {};
    float im[Groups][2][4][4] = {};

    /// Adds eight entries. Both pointers are at this lane's quad of entry t.
    template <int Stride>
    __device__ void add(const uint4* across, const uint4* down) {
        const uint4 early = down[0];
        const uint4 late = down[4 * Stride];
        const unsigned rows[2][4] = {{early.x, early.y, late.x, late.y}, {early.z, early.w, late.z, late.w}};
#pragma unroll
        for (int group = 0; group < Groups; ++group) {
            const uint4 first = across[8 * group];
            const uint4 second = across[8 * group + 4 * Stride];
            const unsigned columns[4][2] = {
                {first.x, second.x}, {first.y, second.y}, {first.z, second.z}, {first.w, second.w}};
#pragma unroll
            for (int half = 0; half < 2; ++half) {
                const auto conjugate = [&](int part) { return rows[half][part] ^ 0x80000000U; };
                const auto swapped = [&](int part) { return __byte_perm(rows[half][part], 0, 0x1032); };
#pragma unroll
                for (int n = 0; n < 4; ++n) {
                    multiplyAdd(re[group][half][n], conjugate(0), conjugate(1), conjugate(2), conjugate(3),
                                columns[n][0], columns[n][1]);
                    multiplyAdd(im[group][half][n], swapped(0), swapped(1), swapped(2), swapped(3), columns[n][0],
                                columns[n][1]);
                }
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
    tensorProduct(const Profile profile, const TileJob* jobs, int side, ComplexF* tiles) {
    using Shape = TensorShape<Side>;
    using Term = typename Profile::Term;
    extern __shared__ uint4 sharedMemory[];
    auto& shared = *reinterpret_cast<TensorShared<Side, Term>*>(sharedMemory);

    const TileJob job = jobs[blockIdx.x];
    const int left = blockIdx.y * Side;
    const int top = blockIdx.z * Side;
    const int madeQuad = threadIdx.x % (Side / 4);
    const int madeEntry = threadIdx.x / (Side / 4);
    const int warpLeft = threadIdx.x / 32 % Shape::kWarpsAcross * 32 * Shape::kGroups;
    const int warpTop = threadIdx.x / 32 / Shape::kWarpsAcross * 32;
    const int readQuad = threadIdx.x % 32 / 4;
    const int readEntry = threadIdx.x % 4;

    typename Profile::Sample columns[4] = {};
    typename Profile::Sample rows[4] = {};
    const auto makeSweep = [&](int firstTerm, int sweep, uint4& across, uint4& down) {
        const Term term = shared.terms[firstTerm + sweep * Shape::kSweep + madeEntry];
        const auto x = [&](int n) { return packHalves(profile.across(term, columns[n])); };
        const auto y = [&](int n) { return packHalves(profile.down(term, rows[n])); };
        across = {x(0), x(1), x(2), x(3)};
        down = {y(0), y(1), y(2), y(3)};
    };
    WarpSums<Shape::kGroups> sums;
    const auto addStage = [&](int buffer) {
#pragma unroll
        for (int entry = readEntry; entry < Shape::kStage + readEntry; entry += 8) {
            sums.template add<Shape::kStride>(&shared.profiles[buffer][0][entry][warpLeft / 4 + readQuad],
                                              &shared.profiles[buffer][1][entry][warpTop / 4 + readQuad]);
        }
    };

    // The first stage has nothing to multiply, so it multiplies zeros; that keeps the loop in one piece.
    int buffer = 0;
    for (int sweep = 0; sweep < 2; ++sweep) {
        shared.profiles[0][0][sweep * Shape::kSweep + madeEntry][madeQuad] = {};
        shared.profiles[0][1][sweep * Shape::kSweep + madeEntry][madeQuad] = {};
    }
    for (std::uint32_t first = job.begin; first < job.end; first += Shape::kThreads) {
        const std::uint32_t entry = first + threadIdx.x;
        shared.terms[threadIdx.x] = entry < job.end ? profile.term(job.bin, entry) : Term{};
        __syncthreads();
        const int count = min(Shape::kThreads, static_cast<int>(job.end - first));
        for (int pass = 0; pass < profile.passes; ++pass) {
#pragma unroll
            for (int n = 0; n < 4; ++n) {
                columns[n] = profile.sample(pass, 0, left + 4 * madeQuad + n);
                rows[n] = profile.sample(pass, 1, top + 4 * madeQuad + n);
            }
            for (int firstTerm = 0; firstTerm < count; firstTerm += Shape::kStage) {
                uint4 across[2];
                uint4 down[2];
                makeSweep(firstTerm, 0, across[0], down[0]);
                makeSweep(firstTerm, 1, across[1], down[1]);
                addStage(buffer);
                buffer ^= 1;
#pragma unroll
                for (int sweep = 0; sweep < 2; ++sweep) {
                    shared.profiles[buffer][0][sweep * Shape::kSweep + madeEntry][madeQuad] = across[sweep];
                    shared.profiles[buffer][1][sweep * Shape::kSweep + madeEntry][madeQuad] = down[sweep];
                }
                __syncthreads();
            }
        }
    }
    addStage(buffer);
    sums.store(profile, left + warpLeft + 8 * readEntry, top + warpTop + 4 * readQuad, side,
               tiles + static_cast<long>(blockIdx.x) * side * side);
}

} // namespace zoneplate::cuda::detail
