#pragma once

#ifndef __CUDACC__
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_TBB
#endif

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/error.hpp"

#include <thrust/system_error.h>
#ifdef __CUDACC__
#include <thrust/system/cuda/execution_policy.h>
#else
#include <thrust/execution_policy.h>
#endif

namespace zoneplate::ZONEPLATE_BACKEND {

/// Gives Thrust its scratch memory from the pool; by itself it would allocate and synchronise on every call.
struct ThrustScratch {
    using value_type = char; // NOLINT(readability-identifier-naming): an allocator's name

    MemoryPool* pool;

    [[nodiscard]] char* allocate(std::size_t bytes) const { return static_cast<char*>(pool->take(bytes)); }
    void deallocate(char* address, std::size_t /*bytes*/) const { pool->giveBack(address); }
};

/// Calls call(policy) with the execution policy of the context.
template <class Call>
auto withThrust(Context& context, const Call& call) {
    ThrustScratch scratch{&context.memory()};
    try {
#ifdef __CUDACC__
        return call(thrust::cuda::par_nosync(scratch).on(context.stream()));
#else
        return call(thrust::tbb::par(scratch));
#endif
    } catch (const thrust::system_error& error) {
        throw DeviceError(error.what());
    }
}

} // namespace zoneplate::ZONEPLATE_BACKEND
