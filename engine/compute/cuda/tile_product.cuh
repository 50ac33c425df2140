#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/compute/cuda/launch.cuh"
#include "zoneplate/compute/cuda/plain_product.cuh"
#include "zoneplate/compute/cuda/warp_multiplier.cuh"
#include "zoneplate/compute/cuda/warpgroup_product.cuh"
#include "zoneplate/core/error.hpp"

#include <stop_token>

namespace zoneplate::cuda {
namespace detail {

inline dim3 blocksOfTiles(const TileWork& work, int blockSide) {
    return dim3(work.jobCount, work.side / blockSide, work.side / blockSide);
}

/// False if the multiplier's blocks do not suit the tiles, or need more shared memory than the GPU has.
template <class Multiplier, class Profile>
bool launchWith(Context& context, const Profile& profile, const TileWork& work, ComplexF* tiles) {
    constexpr int kSharedBytes = sizeof(TensorShared<Multiplier, Profile>);
    if (work.side % Multiplier::kSide != 0 || kSharedBytes > mostSharedBytes(context)) {
        return false;
    }
    launchSharing(context, tensorProduct<Multiplier, Profile>, blocksOfTiles(work, Multiplier::kSide),
                  Multiplier::kThreads, kSharedBytes, profile, work, tiles);
    return true;
}

template <class Profile>
bool launchOnTensorCores(Context& context, const Profile& profile, const TileWork& work, ComplexF* tiles) {
#if ZONEPLATE_HAS_WARPGROUPS
    using Product = WarpgroupProduct<Profile>;
    if (attributeOf(context, cudaDevAttrComputeCapabilityMajor) == 9 && work.side % Product::kSide == 0 &&
        work.side <= Product::kLargestTile) {
        launchSharing(context, warpgroupProduct<Profile>, attributeOf(context, cudaDevAttrMultiProcessorCount),
                      Product::kThreads, sizeof(typename Product::Shared), profile, work, tiles);
        return true;
    }
#endif
    return launchWith<WarpMultiplier<128, Profile>>(context, profile, work, tiles) ||
           launchWith<WarpMultiplier<64, Profile>>(context, profile, work, tiles);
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
    } else if (!detail::launchOnTensorCores(context, profile, work, tiles)) {
        throw DeviceError("this GPU has too little shared memory");
    }
    detail::checkLaunch();
}

} // namespace zoneplate::cuda
