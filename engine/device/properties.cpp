#include "zoneplate/device/properties.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

using A = Architecture;

constexpr std::array<ArchitectureFlag, 17> kFlags{{
    {&A::globalInt32Atomics, "global_int32_atomics", "32-bit integer atomics, global", {1, 1}},
    {&A::globalFloatAtomicExchange, "global_float_atomic_exchange", "Float atomic exchange, global", {1, 1}},
    {&A::sharedInt32Atomics, "shared_int32_atomics", "32-bit integer atomics, shared", {1, 2}},
    {&A::sharedFloatAtomicExchange, "shared_float_atomic_exchange", "Float atomic exchange, shared", {1, 2}},
    {&A::floatAtomicAdd, "float_atomic_add", "Float atomic add", {2, 0}},
    {&A::globalInt64Atomics, "global_int64_atomics", "64-bit integer atomics, global", {1, 2}},
    {&A::sharedInt64Atomics, "shared_int64_atomics", "64-bit integer atomics, shared", {2, 0}},
    {&A::doubles, "doubles", "Double precision", {1, 3}},
    {&A::warpVote, "warp_vote", "Warp vote", {1, 2}},
    {&A::warpBallot, "warp_ballot", "Warp ballot", {2, 0}},
    {&A::warpShuffle, "warp_shuffle", "Warp shuffle", {3, 0}},
    {&A::funnelShift, "funnel_shift", "Funnel shift", {3, 2}},
    {&A::systemThreadFence, "system_thread_fence", "System thread fence", {2, 0}},
    {&A::extendedSyncThreads, "extended_syncthreads", "Extended syncthreads", {2, 0}},
    {&A::surfaceFunctions, "surface_functions", "Surface functions", {2, 0}},
    {&A::grids3d, "grids_3d", "3-D grids", {2, 0}},
    {&A::dynamicParallelism, "dynamic_parallelism", "Dynamic parallelism", {3, 5}},
}};
static_assert(sizeof(Architecture) == kFlags.size() * sizeof(bool), "every flag needs a row");

} // namespace

std::string Version::text() const {
    return fmt::format("{}.{}", major, minor);
}

std::string PciAddress::text() const {
    return fmt::format("{:04x}:{:02x}:{:02x}", domain, bus, slot);
}

std::span<const ArchitectureFlag> architectureFlags() {
    return kFlags;
}

Architecture architectureOf(ComputeCapability capability) {
    Architecture architecture;
    for (const ArchitectureFlag& flag : kFlags) {
        architecture.*flag.member = capability >= flag.since;
    }
    return architecture;
}

} // namespace zoneplate
