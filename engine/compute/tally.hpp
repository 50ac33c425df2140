#pragma once

// Counts items by a byte, for histograms. The body is a ZONEPLATE_KERNEL lambda that captures by value.
//
//   tally(context, count, counts, [=](long index) -> std::uint8_t {…})
//
// It adds to `counts`, which is kTallyBins values of std::uint64_t in device memory.

namespace zoneplate {

inline constexpr int kTallyBins = 256;

} // namespace zoneplate

#ifdef __CUDACC__
#include "zoneplate/compute/cuda/tally.cuh"
#else
#include "zoneplate/compute/cpu/tally.hpp"
#endif
