#pragma once

#include "zoneplate/compute/cuda/launch.cuh"
#include "zoneplate/compute/tile_jobs.hpp"

#include <cuda_fp16.h>

// The tile product on tensor cores. A block makes the profiles of a stage of entries in shared memory while it
// multiplies those of the stage before. How they are laid out and multiplied is up to a Multiplier:
//
//   firstSample()                                the first of the kSamples rows and columns that this thread makes
//   run(profile, terms, samples, made, before)   makes a stage, and ends with the block in step
//   finish(profile, last, left, top, side, tile)
namespace zoneplate::cuda::detail {

inline __device__ unsigned packHalves(float low, float high) {
    const __half2 pair = __floats2half2_rn(low, high);
    return *reinterpret_cast<const unsigned*>(&pair);
}

inline __device__ void fetchAhead(const void* address) {
    asm volatile("prefetch.L1 [%0];" ::"l"(address));
}

/// The same value, in a form that the compiler keeps in a register. It would otherwise work it out again from the
/// thread's index in every round, and wait for that.
inline __device__ int pinned(int value) {
    return __shfl_xor_sync(0xffffffffU, value, 0);
}

template <class Multiplier, class Profile>
struct TensorShared {
    typename Multiplier::Stage stages[2];
    typename Profile::Term terms[Multiplier::kThreads];
};

template <class Multiplier, class Profile>
__global__ void __launch_bounds__(Multiplier::kThreads, Multiplier::kBlocksPerMultiprocessor)
    tensorProduct(const Profile profile, const TileWork work, ComplexF* tiles) {
    auto& shared = sharedAs<TensorShared<Multiplier, Profile>>();
    const TileJob job = work.jobs[blockIdx.x];
    const int left = blockIdx.y * Multiplier::kSide;
    const int top = blockIdx.z * Multiplier::kSide;

    Multiplier multiplier;
    int latest = 0;
    std::uint32_t entry = job.begin + threadIdx.x;
    std::uint32_t item = entry < job.end ? work.items[entry] : 0;
    for (std::uint32_t first = job.begin; first < job.end; first += Multiplier::kThreads) {
        shared.terms[threadIdx.x] = entry < job.end ? profile.term(job.bin, item) : typename Profile::Term{};
        entry += Multiplier::kThreads;
        item = entry < job.end ? work.items[entry] : 0;
        __syncthreads();
        const int count = min(Multiplier::kThreads, static_cast<int>(job.end - first));
        for (int pass = 0; pass < profile.passes; ++pass) {
            typename Profile::Sample samples[2][Multiplier::kSamples];
#pragma unroll
            for (int n = 0; n < Multiplier::kSamples; ++n) {
                samples[0][n] = profile.sample(job.bin, pass, 0, left + multiplier.firstSample() + n);
                samples[1][n] = profile.sample(job.bin, pass, 1, top + multiplier.firstSample() + n);
            }
            for (int firstTerm = 0; firstTerm < count; firstTerm += Multiplier::kStage) {
                if (firstTerm == 2 * Multiplier::kStage && entry < job.end) {
                    // By now the next item has arrived, and what it names can follow while these are worked on.
                    fetchAhead(profile.storageOf(item));
                }
                multiplier.run(profile, shared.terms + firstTerm, samples, shared.stages[latest ^ 1],
                               shared.stages[latest]);
                latest ^= 1;
            }
        }
    }
    multiplier.finish(profile, shared.stages[latest], left, top, work.side,
                      tiles + static_cast<long>(blockIdx.x) * work.side * work.side);
}

} // namespace zoneplate::cuda::detail
