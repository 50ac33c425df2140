#pragma once

#include "zoneplate/compute/cuda/tensor_product.cuh"
#include "zoneplate/compute/cuda/warpgroup_instructions.cuh"

// The tile product for compute capability 9.0. Each multiprocessor has one block, which takes a run of patches of
// 128 × 128 values. Eight of its warps make profiles into a ring of stages, and eight multiply them and store the sums,
// so the sine units and the tensor cores work at once and neither stops between patches.
namespace zoneplate::cuda::detail {

template <class Profile>
class WarpgroupProduct {
    static constexpr int kMakers = 256;
    static constexpr int kStage = 16;
    static constexpr int kStages = 11;
    static constexpr int kStagesAtOnce = 4;
    static constexpr int kSamples = 8;
    static constexpr int kBlocksAcross = 16;
    /// What storing a patch costs, in entries.
    static constexpr int kEntriesPerPatch = 96;

    /// A block of eight entries by eight samples, a row for each entry. The padding spreads stores over all banks.
    using Block = uint4[8 + 1];
    /// By axis, real or imaginary part, entries and samples.
    using Stage = Block[2][2][kStage / 8][kBlocksAcross];
    struct alignas(16) Term {
        typename Profile::Term value;
    };

public:
    static constexpr int kSide = 128;
    static constexpr int kLargestTile = 256;
    static constexpr int kThreads = 2 * kMakers;

    struct Shared {
        Stage stages[kStages];
        Term terms[kMakers];
        float2 gains[2][kLargestTile / 2];
        WarpBarrier used[kStages];
        int patches[2]; ///< This block's first, and the next block's.
    };

    __device__ WarpgroupProduct(const Profile& profile, const TileWork& work, Shared& shared)
        : profile_(profile), work_(work), shared_(shared), shift_(work.side / kSide - 1) {}

    __device__ __forceinline__ void run(ComplexF* tiles) {
        const int warp = __shfl_sync(0xffffffffU, threadIdx.x / 32, 0);
        if (warp < 2) {
            const int patch = firstPatchOf(blockIdx.x + warp);
            if (threadIdx.x % 32 == 0) {
                shared_.patches[warp] = patch;
            }
        }
        if (warp == 2 && threadIdx.x % 32 == 0) {
#pragma unroll 1
            for (WarpBarrier& barrier : shared_.used) {
                barrier.expect(kMakers / 32);
            }
        }
        if (const int axis = threadIdx.x / kLargestTile, index = threadIdx.x % kLargestTile; index < work_.side) {
            reinterpret_cast<float*>(shared_.gains[axis])[index] = profile_.gain(axis, index);
        }
        __syncthreads();
        if (warp < kMakers / 32) {
            keepRegisters<96>();
            lastEntry_ = work_.jobs[work_.jobCount - 1].end - 1;
            for (int patch = shared_.patches[0]; patch < shared_.patches[1]; ++patch) {
                make(patch);
            }
        } else {
            takeRegisters<160>();
            firstStage_ = __shfl_sync(0xffffffffU, startOf(shared_.stages), 0);
            for (int patch = shared_.patches[0]; patch < shared_.patches[1]; ++patch) {
                multiply(patch, warp - kMakers / 32, tiles);
            }
        }
    }

private:
    // A tile has one patch or four.
    [[nodiscard]] __device__ int jobOf(int patch) const { return patch >> (2 * shift_); }
    [[nodiscard]] __device__ int leftOf(int patch) const { return (patch & shift_) * kSide; }
    [[nodiscard]] __device__ int topOf(int patch) const { return (patch >> 1 & shift_) * kSide; }

    /// Cuts the patches into runs of equal work. The lanes of a warp search together.
    [[nodiscard]] __device__ int firstPatchOf(long block) const {
        const int patches = work_.jobCount << (2 * shift_);
        if (work_.even) {
            return patches * block / gridDim.x;
        }
        const long start = work_.jobs[0].begin;
        const auto workBefore = [&](int patch) {
            const int index = min(jobOf(patch), static_cast<int>(work_.jobCount) - 1);
            const TileJob job = work_.jobs[index];
            const long entries = ((job.begin - start) << (2 * shift_)) +
                                 static_cast<long>(patch - (index << (2 * shift_))) * (job.end - job.begin);
            return entries * profile_.passes + static_cast<long>(patch) * kEntriesPerPatch;
        };
        const long wanted = workBefore(patches) * block;
        int low = 0;
        for (int high = patches; low < high;) {
            const int step = (high - low + 31) / 32;
            const int tried = low + threadIdx.x % 32 * step;
            const int before =
                __popc(__ballot_sync(0xffffffffU, tried < high && workBefore(tried) * gridDim.x < wanted));
            high = min(high, low + before * step);
            low = before > 0 ? low + (before - 1) * step + 1 : low;
        }
        return low;
    }

    static __device__ int stagesFor(int entries) { return (entries + kStage - 1) / kStage; }

    __device__ void advance() {
        parity_ ^= stage_ == kStages - 1 ? 1 : 0;
        stage_ = stage_ == kStages - 1 ? 0 : stage_ + 1;
    }

    /// Half a warp makes one entry of each stage, so a warp has 32 terms of its own and waits for no other.
    __device__ __forceinline__ void make(int patch) {
        const TileJob job = work_.jobs[jobOf(patch)];
        const int lane = threadIdx.x % 32;
        const int ownEntry = lane / 2 * kStage + threadIdx.x / 32 * 2 + lane % 2;
        const int firstSample = threadIdx.x % kBlocksAcross * kSamples;
        const auto itemAt = [&](std::uint32_t first) { return work_.items[min(first + ownEntry, lastEntry_)]; };
        for (std::uint32_t first = job.begin; first < job.end; first += kMakers) {
            const int count = min(kMakers, static_cast<int>(job.end - first));
            const std::uint32_t item = first == expected_ ? expectedItem_ : itemAt(first);
            const typename Profile::Term term =
                ownEntry < count ? profile_.term(job.bin, item) : typename Profile::Term{};
            // The next items are loaded while these are worked on, and what they name is fetched once they are there.
            expected_ = first + count == job.end && jobOf(patch + 1) == jobOf(patch) ? job.begin : first + count;
            expectedItem_ = itemAt(expected_);
            __syncwarp();
            shared_.terms[threadIdx.x].value = term;
            __syncwarp();
            for (int pass = 0; pass < profile_.passes; ++pass) {
                typename Profile::Sample samples[2][kSamples];
#pragma unroll
                for (int n = 0; n < kSamples; ++n) {
                    samples[0][n] = profile_.sample(job.bin, pass, 0, (leftOf(patch) + firstSample) | n);
                    samples[1][n] = profile_.sample(job.bin, pass, 1, (topOf(patch) + firstSample) | n);
                }
                const int stages = stagesFor(count);
                for (int index = 0; index < stages; index += kStagesAtOnce) {
                    makeStages(samples, index, min(stages - index, kStagesAtOnce));
                    if (pass + index == 0) {
                        // The compiler would otherwise work out the address earlier, and wait for the item.
                        asm volatile("" : "+r"(expectedItem_));
                        const auto* storage = static_cast<const char*>(profile_.storageOf(expectedItem_));
                        fetchAhead(storage);
                        fetchAhead(storage + 16);
                    }
                }
            }
        }
    }

    /// Stages are handed over a few at a time, because the warp stands still until its stores have landed.
    template <class Samples>
    __device__ __forceinline__ void makeStages(const Samples& samples, int first, int count) {
        const Term* terms = shared_.terms + threadIdx.x / 32 * 32 + threadIdx.x % 32 / kBlocksAcross;
        typename Profile::Term term = terms[2 * first].value;
        // Stages are used in order, so if the last is free, all are.
        const int last = stage_ + count - 1;
        shared_.used[last < kStages ? last : last - kStages].await(last < kStages ? parity_ ^ 1 : parity_);
        const int barrier = 1 + stage_;
#pragma unroll 2
        for (int index = 1; index <= count; ++index) {
            const typename Profile::Term next = terms[2 * (first + index) % 32].value;
            makeEntry(term, samples, shared_.stages[stage_]);
            term = next;
            advance();
        }
        showToProducts();
        arriveAt<kThreads>(barrier);
    }

    template <class Samples>
    __device__ __forceinline__ void makeEntry(const typename Profile::Term& term, const Samples& samples,
                                              Stage& stage) const {
        const int entry = threadIdx.x / kBlocksAcross;
#pragma unroll
        for (int axis = 0; axis < 2; ++axis) {
            ComplexF values[kSamples];
#pragma unroll
            for (int n = 0; n < kSamples; ++n) {
                const ComplexF value = profile_.value(term, axis, samples[axis][n]);
                const bool lit = profile_.lit(term, axis, samples[axis][n]);
                values[n] = {lit ? value.re : 0, lit ? value.im : 0};
            }
            const auto re = [&](int n) { return packHalves(values[n].re, values[n + 1].re); };
            const auto im = [&](int n) { return packHalves(values[n].im, values[n + 1].im); };
            stage[axis][0][entry / 8][threadIdx.x % kBlocksAcross][entry % 8] = {re(0), re(2), re(4), re(6)};
            stage[axis][1][entry / 8][threadIdx.x % kBlocksAcross][entry % 8] = {im(0), im(2), im(4), im(6)};
        }
    }

    /// A matrix in shared memory is described by where it starts and the stride to the next block of entries...
    static __device__ unsigned startOf(const void* matrix) {
        return sharedAddress(matrix) % (1U << 18U) / 16 | unsigned{kBlocksAcross * sizeof(Block) / 16} << 16U;
    }

    /// ...and by the stride to the next block of samples.
    static __device__ std::uint64_t describe(unsigned start) { return start | sizeof(Block) / 16 << 32U; }

    __device__ __forceinline__ void multiply(int patch, int warp, ComplexF* tiles) {
        const TileJob job = work_.jobs[jobOf(patch)];
        const int entries = __shfl_sync(0xffffffffU, job.end - job.begin, 0);
        float re[64] = {};
        float im[64] = {};
        holdInPlace(re);
        holdInPlace(im);
        int running = -1;
        for (int left = entries; left > 0; left -= kMakers) {
            const int stages = stagesFor(min(left, kMakers));
            for (int pass = 0; pass < profile_.passes; ++pass) {
#pragma unroll 1
                for (int index = 0; index < stages; ++index) {
                    if (index % kStagesAtOnce == 0) {
                        awaitArrivals<kThreads>(1 + stage_);
                    }
                    startStage(warp, re, im);
                    awaitProducts<1>();
                    release(running);
                    running = stage_;
                    advance();
                }
            }
        }
        awaitProducts<0>();
        holdInPlace(re);
        holdInPlace(im);
        release(running);
        store(patch, warp, re, im, tiles);
    }

    __device__ __forceinline__ void startStage(int warp, float (&re)[64], float (&im)[64]) const {
        // Descriptions count in units of 16 bytes.
        constexpr unsigned kImaginary = sizeof(shared_.stages[0][0][0]) / 16;
        const unsigned columns = firstStage_ + stage_ * unsigned{sizeof(Stage) / 16};
        const unsigned rows = columns + 2 * kImaginary + warp / 4 * unsigned{8 * sizeof(Block) / 16};
        openProducts();
        startProduct<1>(re, describe(rows), describe(columns));
        startProduct<1>(im, describe(rows), describe(columns + kImaginary));
        startProduct<-1>(re, describe(rows + kImaginary), describe(columns + kImaginary));
        startProduct<1>(im, describe(rows + kImaginary), describe(columns));
        closeProducts();
    }

    __device__ void release(int stage) {
        if (stage >= 0) {
            shared_.used[stage].arrive();
        }
    }

    /// Lane 4·g + t of a warp has rows g and g + 8 of the warp's 16, and columns 2·t and 2·t + 1 of every eight.
    __device__ __forceinline__ void store(int patch, int warp, const float (&re)[64], const float (&im)[64],
                                          ComplexF* tiles) const {
        const int top = topOf(patch) + warp * 16 + threadIdx.x % 32 / 4;
        const int left = leftOf(patch) + threadIdx.x % 4 * 2;
        const auto* rowGains = reinterpret_cast<const float*>(shared_.gains[1]);
        const float gainOfRow[2] = {rowGains[top], rowGains[top + 8]};
        ComplexF* corner = tiles + (static_cast<long>(jobOf(patch)) * work_.side + top) * work_.side + left;
#pragma unroll
        for (int group = 0; group < kBlocksAcross; ++group) {
            const float2 gains = shared_.gains[0][left / 2 + 4 * group];
#pragma unroll
            for (int row = 0; row < 2; ++row) {
                const int at = 4 * group + 2 * row;
                const float gain = gainOfRow[row] * gains.x;
                const float nextGain = gainOfRow[row] * gains.y;
                *reinterpret_cast<float4*>(corner + 8 * (row * work_.side + group)) = {
                    gain * re[at], gain * im[at], nextGain * re[at + 1], nextGain * im[at + 1]};
            }
        }
    }

    const Profile& profile_;
    const TileWork& work_;
    Shared& shared_;
    int shift_;
    int stage_ = 0;
    unsigned parity_ = 0;
    unsigned firstStage_ = 0;
    std::uint32_t lastEntry_ = 0;
    std::uint32_t expected_ = ~0U; ///< Where the next terms probably start in the list.
    std::uint32_t expectedItem_ = 0;
};

template <class Profile>
__global__ void __launch_bounds__(WarpgroupProduct<Profile>::kThreads, 1)
    warpgroupProduct(const __grid_constant__ Profile profile, const __grid_constant__ TileWork work, ComplexF* tiles) {
    WarpgroupProduct<Profile>(profile, work, sharedAs<typename WarpgroupProduct<Profile>::Shared>()).run(tiles);
}

} // namespace zoneplate::cuda::detail
