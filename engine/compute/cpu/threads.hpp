#pragma once

#include <functional>

namespace zoneplate::cpu {

/// Calls body(begin, end) for pieces of 0..count on all cores, and rethrows what it throws. Every piece but the last
/// has `grain` items, whatever the number of threads.
void inParallel(long count, long grain, const std::function<void(long, long)>& body);

} // namespace zoneplate::cpu
