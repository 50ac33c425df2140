#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/compute/cuda/loops.cuh"
#include "zoneplate/compute/cuda/plain_product.cuh"
#include "zoneplate/compute/cuda/tensor_product.cuh"
#include "zoneplate/core/error.hpp"

#include <stop_token>

namespace zoneplate::cuda {
namespace detail {

inline dim3 blocksOfTiles(const TileWork& work, int blockSide) {
    return dim3(work.jobCount, work.side / blockSide, work.side / blockSide);
}

/// False if blocks of this size do not suit the tiles, or need more shared memory than the GPU has.
template <int BlockSide, class Profile>
bool launchOnTensorCores(Context& context, const Profile& profile, const TileWork& work, ComplexF* tiles) {
    constexpr int kSharedBytes = sizeof(TensorShared<BlockSide, typename Profile::Term>);
    int available = 0;
    checkCuda(cudaDeviceGetAttribute(&available, cudaDevAttrMaxSharedMemoryPerBlockOptin, context.device().id()),
              "asking for the size of shared memory");
    if (work.side % BlockSide != 0 || kSharedBytes > available) {
        return false;
    }
    const auto kernel = tensorProduct<BlockSide, Profile>;
    checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes),
              "reserving shared memory");
    kernel<<<blocksOfTiles(work, BlockSide), TensorShape<BlockSide>::kThreads, kSharedBytes, context.stream()>>>(
        profile, work, tiles);
    return true;
}

} // namespace detail

/// A launch is short, so it is not interrupted.
template <class Profile>
void sumOuterProducts(Context& context, const Profile& profile, const TileWork& work,
                      Complex<RealOf<Profile::kArithmetic>>* tiles, const std::stop_token& /*stop*/) {
    if (work.jobCount == 0) {
        return;
    }
    if constexpr (Profile::kArithmetic != Arithmetic::Half) {
        detail::
            plainProduct<<<detail::blocksOfTiles(work, detail::kPlainSide), detail::kThreads, 0, context.stream()>>>(
                profile, work, tiles);
    } else if (!detail::launchOnTensorCores<128>(context, profile, work, tiles) &&
               !detail::launchOnTensorCores<64>(context, profile, work, tiles)) {
        throw DeviceError("this GPU has too little shared memory");
    }
    detail::checkLaunch();
}

} // namespace zoneplate::cuda
