#pragma once

#include <atomic>

namespace zoneplate {

/// How often this process has done the slow things that a warm pipeline must not do again.
struct SetupCounts {
    std::atomic<long> allocations = 0; ///< Of blocks for a MemoryPool.
    std::atomic<long> fftPlans = 0;
    std::atomic<long> tables = 0;
};

inline SetupCounts& setupCounts() {
    static SetupCounts counts;
    return counts;
}

} // namespace zoneplate
