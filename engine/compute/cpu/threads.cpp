#include "zoneplate/compute/cpu/threads.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace zoneplate::cpu {

void inParallel(long count, long grain, const std::function<void(long, long)>& body) {
    const long pieces = (count + grain - 1) / grain;
    if (pieces == 1) {
        body(0, count);
        return;
    }
    tbb::parallel_for(0L, pieces, [&](long piece) { body(piece * grain, std::min(count, (piece + 1) * grain)); });
}

} // namespace zoneplate::cpu
