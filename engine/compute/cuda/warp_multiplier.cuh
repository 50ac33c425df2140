#pragma once

#include "zoneplate/compute/cuda/tensor_product.cuh"

// The multiplier for every GPU: each warp has matrix instructions of its own. A complex sample is one 32-bit word of
// two halves, so the real and imaginary parts are neighbours along the matrix product's inner dimension:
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
        // A load that followed a store would have to wait for it.
        float rowGains[4];
#pragma unroll
        for (int row = 0; row < 4; ++row) {
            rowGains[row] = profile.gain(1, top + row);
        }
#pragma unroll
        for (int group = 0; group < Groups; ++group) {
            float columnGains[8];
#pragma unroll
            for (int column = 0; column < 8; ++column) {
                columnGains[column] = profile.gain(0, left + 32 * group + column);
            }
#pragma unroll
            for (int row = 0; row < 4; ++row) {
#pragma unroll
                for (int column = 0; column < 8; column += 2) {
                    const int x = left + 32 * group + column;
                    const int part = row % 2 * 2 + column / 4;
                    const auto& reals = re[group][row / 2];
                    const auto& imaginaries = im[group][row / 2];
                    const float gain = rowGains[row] * columnGains[column];
                    const float nextGain = rowGains[row] * columnGains[column + 1];
                    *reinterpret_cast<float4*>(tile + (top + row) * side + x) = {
                        gain * reals[column % 4][part], gain * imaginaries[column % 4][part],
                        nextGain * reals[column % 4 + 1][part], nextGain * imaginaries[column % 4 + 1][part]};
                }
            }
        }
    }
};

template <int Side, class Profile>
class WarpMultiplier {
    using Shape = TensorShape<Side>;

public:
    static constexpr int kSide = Side;
    static constexpr int kThreads = Shape::kThreads;
    static constexpr int kBlocksPerMultiprocessor = Shape::kBlocksPerMultiprocessor;
    static constexpr int kStage = 2 * Shape::kPairs;
    static constexpr int kSamples = 4;

    /// By axis and pair; then the first halves of all quads, and the second halves. A half holds two samples, each for
    /// both entries, which is the order in which the matrix instruction wants them in its registers.
    using Stage = uint4[2][Shape::kPairs * Shape::kStride];

    [[nodiscard]] __device__ int firstSample() const { return 4 * (threadIdx.x % Shape::kQuads); }

    template <class Samples>
    __device__ void run(const Profile& profile, const typename Profile::Term* terms, const Samples& samples,
                        Stage& made, const Stage& before) {
        if (!multipliesFirst_) {
            make(profile, terms, samples, made);
        }
        if (pending_) {
            multiply(before);
        }
        if (multipliesFirst_) {
            make(profile, terms, samples, made);
        }
        pending_ = true;
        __syncthreads();
    }

    __device__ void finish(const Profile& profile, const Stage& last, int left, int top, int side, ComplexF* tile) {
        multiply(last);
        sums_.store(profile, left + warpLeft() + 8 * readPair(), top + warpTop() + 4 * readQuad(), side, tile);
    }

private:
    static __device__ int warpLeft() { return threadIdx.x / 32 % Shape::kWarpsAcross * 32 * Shape::kGroups; }
    static __device__ int warpTop() { return threadIdx.x / 32 / Shape::kWarpsAcross * 32; }
    static __device__ int readQuad() { return threadIdx.x % 32 / 4; }
    static __device__ int readPair() { return threadIdx.x % 4; }

    template <class Samples>
    __device__ void make(const Profile& profile, const typename Profile::Term* terms, const Samples& samples,
                         Stage& stage) const {
#pragma unroll
        for (int skipped = 0; skipped < Shape::kPairs; skipped += Shape::kPairs / Shape::kSweeps) {
            const typename Profile::Term pair[2] = {terms[2 * (madePair_ + skipped)],
                                                    terms[2 * (madePair_ + skipped) + 1]};
#pragma unroll
            for (int axis = 0; axis < 2; ++axis) {
                const auto word = [&](int n, int which) {
                    const ComplexF value = profile.value(pair[which], axis, samples[axis][n]);
                    const unsigned packed = packHalves(value.re, value.im);
                    return profile.lit(pair[which], axis, samples[axis][n]) ? packed : 0;
                };
                uint4* quad = &stage[axis][skipped * Shape::kStride + madeAt_];
                quad[0] = {word(0, 0), word(0, 1), word(1, 0), word(1, 1)};
                quad[Shape::kQuads] = {word(2, 0), word(2, 1), word(3, 0), word(3, 1)};
            }
        }
    }

    __device__ void multiply(const Stage& stage) {
#pragma unroll
        for (int step = 0; step < Shape::kPairs; step += 4) {
            sums_.template add<Shape::kQuads>(&stage[0][step * Shape::kStride + columnsAt_],
                                              &stage[1][step * Shape::kStride + rowsAt_]);
        }
    }

    /// Warps four apart share a scheduler. They take the two jobs in opposite order, so both of its units stay busy.
    const bool multipliesFirst_ = __shfl_sync(0xffffffffU, threadIdx.x / 128 % 2, 0) == 0;
    const int madePair_ = pinned(threadIdx.x / Shape::kQuads);
    const int madeAt_ = pinned(madePair_ * Shape::kStride + threadIdx.x % Shape::kQuads);
    const int columnsAt_ = pinned(readPair() * Shape::kStride + warpLeft() / 4 + readQuad());
    const int rowsAt_ = pinned(readPair() * Shape::kStride + warpTop() / 4 + readQuad());
    bool pending_ = false;
    WarpSums<Shape::kGroups> sums_;
};

} // namespace zoneplate::cuda::detail
