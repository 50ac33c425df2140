#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"

#include <cstdint>
#include <span>

// Thrust's algorithms on device memory, for both back ends. They are not templates, so that only one file pays for
// compiling Thrust.
namespace zoneplate::ZONEPLATE_BACKEND {

/// Replaces each value with the sum of those before it.
void exclusiveScan(Context& context, std::span<std::uint32_t> values);

/// Writes 0, 1, 2 and so on.
void fillSequence(Context& context, std::span<std::uint32_t> values);

} // namespace zoneplate::ZONEPLATE_BACKEND
