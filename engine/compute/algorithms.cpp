#include "zoneplate/compute/algorithms.hpp"

#include "zoneplate/compute/thrust_policy.hpp"

#include <thrust/scan.h>
#include <thrust/sequence.h>

namespace zoneplate::ZONEPLATE_BACKEND {

void exclusiveScan(Context& context, std::span<std::uint32_t> values) {
    withThrust(context, [&](const auto& policy) {
        thrust::exclusive_scan(policy, values.data(), values.data() + values.size(), values.data());
    });
}

void fillSequence(Context& context, std::span<std::uint32_t> values) {
    withThrust(context,
               [&](const auto& policy) { thrust::sequence(policy, values.data(), values.data() + values.size()); });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
