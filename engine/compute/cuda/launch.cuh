#pragma once

#include "zoneplate/compute/loops.hpp"

namespace zoneplate::cuda::detail {

inline int attributeOf(const Context& context, cudaDeviceAttr attribute) {
    int value = 0;
    checkCuda(cudaDeviceGetAttribute(&value, attribute, context.device().id()), "asking about the GPU");
    return value;
}

inline int mostSharedBytes(const Context& context) {
    return attributeOf(context, cudaDevAttrMaxSharedMemoryPerBlockOptin);
}

/// The block's dynamic shared memory.
template <class T>
__device__ T& sharedAs() {
    extern __shared__ uint4 sharedMemory[];
    return *reinterpret_cast<T*>(sharedMemory);
}

/// Launches a kernel whose shared memory is all dynamic, and may be more than the 48 kB that it gets without asking.
template <class... Arguments>
void launchSharing(Context& context, void (*kernel)(Arguments...), dim3 blocks, int threads, std::size_t sharedBytes,
                   const Arguments&... arguments) {
    // The limit is the kernel's, whichever thread launches it, so it is always set to the same.
    checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, mostSharedBytes(context)),
              "reserving shared memory");
    kernel<<<blocks, threads, sharedBytes, context.stream()>>>(arguments...);
    checkLaunch();
}

} // namespace zoneplate::cuda::detail
