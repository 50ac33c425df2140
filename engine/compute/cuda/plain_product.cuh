#pragma once

#include "zoneplate/compute/cuda/loops.cuh"
#include "zoneplate/compute/tile_jobs.hpp"

// The tile product in float32 or float64. A block sums 64 × 64 values, and each of its threads 4 × 4.
namespace zoneplate::cuda::detail {

constexpr int kPlainSide = 64;

template <class Profile, class Real>
__global__ void __launch_bounds__(kThreads)
    plainProduct(const Profile profile, const TileWork work, Complex<Real>* tiles) {
    using Term = typename Profile::Term;
    constexpr int kOwned = 4;
    constexpr int kSpacing = kPlainSide / kOwned;
    constexpr int kStage = 16;
    constexpr int kTerms = 64;
    __shared__ Complex<Real> profiles[kStage][2][kPlainSide];
    __shared__ Term terms[kTerms];

    const TileJob job = work.jobs[blockIdx.x];
    const int side = work.side;
    const int left = blockIdx.y * kPlainSide;
    const int top = blockIdx.z * kPlainSide;
    const int column = threadIdx.x % kSpacing;
    const int row = threadIdx.x / kSpacing;
    // When making profiles, a thread keeps to one sample of one axis.
    const int index = threadIdx.x % kPlainSide;
    const int axis = threadIdx.x / kPlainSide % 2;

    Complex<Real> sums[kOwned][kOwned] = {};
    for (int pass = 0; pass < profile.passes; ++pass) {
        const auto sample = profile.sample(job.bin, pass, axis, (axis == 0 ? left : top) + index);
        for (std::uint32_t first = job.begin; first < job.end; first += kStage) {
            const int firstTerm = (first - job.begin) % kTerms;
            if (firstTerm == 0 && threadIdx.x < kTerms && first + threadIdx.x < job.end) {
                terms[threadIdx.x] = profile.term(job.bin, work.items[first + threadIdx.x]);
            }
            __syncthreads();
            const int count = min(kStage, static_cast<int>(job.end - first));
            for (int entry = threadIdx.x / (2 * kPlainSide); entry < count; entry += kThreads / (2 * kPlainSide)) {
                const Term& term = terms[firstTerm + entry];
                const auto value = [&](int along) {
                    return profile.lit(term, along, sample) ? profile.value(term, along, sample) : Complex<Real>{};
                };
                profiles[entry][axis][index] = axis == 0 ? value(0) : value(1);
            }
            __syncthreads();
#pragma unroll 4
            for (int entry = 0; entry < count; ++entry) {
#pragma unroll
                for (int r = 0; r < kOwned; ++r) {
                    const Complex<Real> down = profiles[entry][1][row + r * kSpacing];
#pragma unroll
                    for (int c = 0; c < kOwned; ++c) {
                        const Complex<Real> across = profiles[entry][0][column + c * kSpacing];
                        sums[r][c].re = fma(down.re, across.re, fma(-down.im, across.im, sums[r][c].re));
                        sums[r][c].im = fma(down.re, across.im, fma(down.im, across.re, sums[r][c].im));
                    }
                }
            }
        }
    }

    Complex<Real>* tile = tiles + static_cast<long>(blockIdx.x) * side * side;
#pragma unroll
    for (int r = 0; r < kOwned; ++r) {
#pragma unroll
        for (int c = 0; c < kOwned; ++c) {
            const int y = top + row + r * kSpacing;
            const int x = left + column + c * kSpacing;
            tile[y * side + x] = sums[r][c] * (profile.gain(1, y) * profile.gain(0, x));
        }
    }
}

} // namespace zoneplate::cuda::detail
