#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"

#include <cstdint>
#include <span>

namespace zoneplate::ZONEPLATE_BACKEND {

/// Items in order of their bins: bin b holds order[starts[b]] up to, not including, order[starts[b + 1]].
struct Bins {
    Buffer<std::uint32_t> order;
    Buffer<std::uint32_t> starts;
};

/// A stable sort of items by bin. A key is a bin below `binCount`, or `binCount` itself for an item to leave out.
Bins sortIntoBins(Context& context, std::span<const std::uint32_t> keys, std::uint32_t binCount);

} // namespace zoneplate::ZONEPLATE_BACKEND
