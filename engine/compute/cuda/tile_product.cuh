#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/compute/cuda/loops.cuh"
#include "zoneplate/compute/cuda/plain_product.cuh"
#include "zoneplate/compute/cuda/tensor_product.cuh"

#include <span>
#include <stop_token>

namespace zoneplate::cuda {
namespace detail {

inline dim3 blocksOfTiles(std::size_t jobs, int side, int blockSide) {
    return dim3(jobs, side / blockSide, side / blockSide);
}

template <int BlockSide, class Profile>
void launchOnTensorCores(Context& context, const Profile& profile, std::span<const TileJob> jobs, int side,
                         ComplexF* tiles) {
    constexpr int kSharedBytes = sizeof(TensorShared<BlockSide, typename Profile::Term>);
    static_assert(kSharedBytes <= 64 * 1024, "compute capability 7.5 has no more");
    const auto kernel = tensorProduct<BlockSide, Profile>;
    checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes),
              "reserving shared memory");
    kernel<<<blocksOfTiles(jobs.size(), side, BlockSide), TensorShape<BlockSide>::kThreads, kSharedBytes,
             context.stream()>>>(profile, jobs.data(), side, tiles);
}

} // namespace detail

/// A launch is short, so it is not interrupted.
template <class Profile>
void sumOuterProducts(Context& context, const Profile& profile, std::span<const TileJob> jobs, int side,
                      Complex<RealOf<Profile::kArithmetic>>* tiles, const std::stop_token& /*stop*/) {
    if (jobs.empty()) {
        return;
    }
    if constexpr (Profile::kArithmetic != Arithmetic::Half) {
        detail::plainProduct<<<detail::blocksOfTiles(jobs.size(), side, detail::kPlainSide), detail::kThreads, 0,
                               context.stream()>>>(profile, jobs.data(), side, tiles);
    } else if constexpr (Profile::kFixedSide != 0) {
        detail::launchOnTensorCores<Profile::kFixedSide>(context, profile, jobs, side, tiles);
    } else if (side % 128 == 0) {
        detail::launchOnTensorCores<128>(context, profile, jobs, side, tiles);
    } else if (side % 96 == 0) {
        detail::launchOnTensorCores<96>(context, profile, jobs, side, tiles);
    } else {
        detail::launchOnTensorCores<64>(context, profile, jobs, side, tiles);
    }
    detail::checkLaunch();
}

} // namespace zoneplate::cuda
