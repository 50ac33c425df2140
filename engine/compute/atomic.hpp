#pragma once

#include "zoneplate/compute/target.hpp"

#include <atomic>
#include <cstdint>

namespace zoneplate::ZONEPLATE_BACKEND {

/// Raises `target` to at least `value`, from any thread of a loop. The result does not depend on their order.
ZONEPLATE_KERNEL inline void raiseAtomically(std::uint64_t& target, std::uint64_t value) {
#ifdef __CUDA_ARCH__
    if (value != 0) {
        atomicMax(reinterpret_cast<unsigned long long*>(&target), static_cast<unsigned long long>(value));
    }
#else
    const std::atomic_ref shared(target);
    std::uint64_t seen = shared.load(std::memory_order_relaxed);
    while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
    }
#endif
}

} // namespace zoneplate::ZONEPLATE_BACKEND
