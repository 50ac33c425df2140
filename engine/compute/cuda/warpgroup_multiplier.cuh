#pragma once

#include "zoneplate/compute/cuda/tensor_product.cuh"

// The multiplier for compute capability 9.0, whose tensor cores reach their full rate only through instructions that
// four warps issue together. Those read shared memory by themselves, while the warps make the next stage.
namespace zoneplate::cuda::detail {

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define ZONEPLATE_WARPGROUP_ASM(...) asm volatile(__VA_ARGS__)
#else
#define ZONEPLATE_WARPGROUP_ASM(...) __trap()
#endif
#define ZONEPLATE_EIGHT(at)                                                                                            \
    "+f"(sums[at]), "+f"(sums[at + 1]), "+f"(sums[at + 2]), "+f"(sums[at + 3]), "+f"(sums[at + 4]),                    \
        "+f"(sums[at + 5]), "+f"(sums[at + 6]), "+f"(sums[at + 7])

/// Starts sums += Sign · rows · columns, for 64 rows, 128 columns and 16 entries.
template <int Sign>
__device__ void startProduct([[maybe_unused]] float (&sums)[64], [[maybe_unused]] std::uint64_t rows,
                             [[maybe_unused]] std::uint64_t columns) {
    ZONEPLATE_WARPGROUP_ASM(
        "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, "
        "%22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, "
        "%43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, "
        "%63}, "
        "%64, %65, 1, %66, 1, 1, 1;" : ZONEPLATE_EIGHT(0),
        ZONEPLATE_EIGHT(8), ZONEPLATE_EIGHT(16), ZONEPLATE_EIGHT(24), ZONEPLATE_EIGHT(32), ZONEPLATE_EIGHT(40),
        ZONEPLATE_EIGHT(48), ZONEPLATE_EIGHT(56) : "l"(rows), "l"(columns), "n"(Sign));
}

template <class Profile>
class WarpgroupMultiplier {
    /// A block of eight entries by eight samples, a row for each entry. The padding spreads stores over all banks.
    using Block = uint4[8 + 1];
    static constexpr int kBlocksAcross = 16;

public:
    static constexpr int kSide = 128;
    static constexpr int kThreads = 256;
    static constexpr int kBlocksPerMultiprocessor = 1;
    static constexpr int kStage = 32;
    static constexpr int kSamples = 8;

    /// By axis, real or imaginary part, entries and samples.
    using Stage = Block[2][2][kStage / 8][kBlocksAcross];

    [[nodiscard]] __device__ int firstSample() const { return kSamples * madeBlock_; }

    template <class Samples>
    __device__ void run(const Profile& profile, const typename Profile::Term* terms, const Samples& samples,
                        Stage& made, const Stage& /*before*/) {
        make(profile, terms, samples, made);
        ZONEPLATE_WARPGROUP_ASM("fence.proxy.async.shared::cta;" :: : "memory");
        // Past the barrier, the stage before is free to be made anew.
        pause();
        __syncthreads();
        ZONEPLATE_WARPGROUP_ASM("wgmma.fence.sync.aligned;" :: : "memory");
        const std::uint64_t columns = describe(made[0][0][0][0]);
        const std::uint64_t rows = describe(made[1][0][0][rowBlock_]);
        // Descriptions count in units of 16 bytes.
        constexpr int kImaginary = sizeof(made[0][0]) / 16;
#pragma unroll
        for (int step = 0; step < kImaginary; step += 2 * sizeof(made[0][0][0]) / 16) {
            startProduct<1>(re_, rows + step, columns + step);
            startProduct<1>(im_, rows + step, columns + step + kImaginary);
            startProduct<-1>(re_, rows + step + kImaginary, columns + step + kImaginary);
            startProduct<1>(im_, rows + step + kImaginary, columns + step);
        }
        ZONEPLATE_WARPGROUP_ASM("wgmma.commit_group.sync.aligned;" :: : "memory");
    }

    __device__ void pause() {
        ZONEPLATE_WARPGROUP_ASM("wgmma.wait_group.sync.aligned 0;" :: : "memory");
        // Keeps the compiler from reading the sums before the wait.
#pragma unroll
        for (int index = 0; index < 64; ++index) {
            asm volatile("" : "+f"(re_[index]), "+f"(im_[index]));
        }
    }

    /// Lane 4·g + t of a warp has rows g and g + 8 of the warp's 16, and columns 2·t and 2·t + 1 of every eight.
    __device__ void finish(const Profile& profile, const Stage& /*last*/, int left, int top, int side, ComplexF* tile) {
#pragma unroll
        for (int index = 0; index < 64; index += 2) {
            const int y = top + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4 + index % 4 * 4;
            const int x = left + index / 4 * 8 + threadIdx.x % 4 * 2;
            const float gain = profile.gain(1, y) * profile.gain(0, x);
            const float nextGain = profile.gain(1, y) * profile.gain(0, x + 1);
            *reinterpret_cast<float4*>(tile + y * side + x) = {gain * re_[index], gain * im_[index],
                                                               nextGain * re_[index + 1], nextGain * im_[index + 1]};
        }
    }

private:
    /// A matrix in shared memory: where it starts, and the strides to the next block of entries and of samples.
    static __device__ std::uint64_t describe(const Block& first) {
        constexpr std::uint64_t kNextSamples = sizeof(Block) / 16;
        constexpr std::uint64_t kNextEntries = kBlocksAcross * kNextSamples;
        return __cvta_generic_to_shared(first) % (1U << 18U) / 16 | kNextEntries << 16U | kNextSamples << 32U;
    }

    template <class Samples>
    __device__ void make(const Profile& profile, const typename Profile::Term* terms, const Samples& samples,
                         Stage& stage) const {
#pragma unroll
        for (int skipped = 0; skipped < kStage; skipped += kThreads / kBlocksAcross) {
            const typename Profile::Term term = terms[skipped + madeEntry_];
#pragma unroll
            for (int axis = 0; axis < 2; ++axis) {
                ComplexF values[kSamples];
#pragma unroll
                for (int n = 0; n < kSamples; ++n) {
                    const ComplexF value = profile.value(term, axis, samples[axis][n]);
                    const bool lit = profile.lit(term, axis, samples[axis][n]);
                    values[n] = {lit ? value.re : 0, lit ? value.im : 0};
                }
                const auto re = [&](int n) { return packHalves(values[n].re, values[n + 1].re); };
                const auto im = [&](int n) { return packHalves(values[n].im, values[n + 1].im); };
                const int entries = skipped / 8 + madeEntry_ / 8;
                stage[axis][0][entries][madeBlock_][madeEntry_ % 8] = {re(0), re(2), re(4), re(6)};
                stage[axis][1][entries][madeBlock_][madeEntry_ % 8] = {im(0), im(2), im(4), im(6)};
            }
        }
    }

    const unsigned madeBlock_ = pinned(threadIdx.x % kBlocksAcross);
    const unsigned madeEntry_ = pinned(threadIdx.x / kBlocksAcross);
    const int rowBlock_ = __shfl_sync(0xffffffffU, threadIdx.x / 128 * 8, 0);
    float re_[64] = {};
    float im_[64] = {};
};

#undef ZONEPLATE_EIGHT
#undef ZONEPLATE_WARPGROUP_ASM

} // namespace zoneplate::cuda::detail
