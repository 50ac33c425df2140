#include "zoneplate/compute/algorithms.hpp"

#include "zoneplate/compute/thrust_policy.hpp"

#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/fill.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include <limits>

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr float kBeyondAll = std::numeric_limits<float>::infinity();

struct Least {
    ZONEPLATE_KERNEL float operator()(float a, float b) const { return a < b ? a : b; }
};

struct Greatest {
    ZONEPLATE_KERNEL float operator()(float a, float b) const { return a > b ? a : b; }
};

struct LargerFirst {
    ZONEPLATE_KERNEL bool operator()(float a, float b) const { return a > b; }
};

/// Thrust takes pointers on the device, but not a span's iterators.
template <class T>
T* endOf(std::span<T> values) {
    return values.data() + values.size();
}

} // namespace

long countEqual(Context& context, std::span<const std::uint8_t> values, std::uint8_t wanted) {
    return withThrust(context,
                      [&](const auto& policy) { return thrust::count(policy, values.data(), endOf(values), wanted); });
}

void fill(Context& context, std::span<float> values, float value) {
    withThrust(context, [&](const auto& policy) { thrust::fill(policy, values.data(), endOf(values), value); });
}

void fillSequence(Context& context, std::span<std::uint32_t> values) {
    withThrust(context, [&](const auto& policy) { thrust::sequence(policy, values.data(), endOf(values)); });
}

void fillSelected(Context& context, std::span<float> values, std::span<const std::uint32_t> indices, float value) {
    withThrust(context, [&](const auto& policy) {
        thrust::fill_n(policy, thrust::make_permutation_iterator(values.data(), indices.data()), std::ssize(indices),
                       value);
    });
}

float minimum(Context& context, std::span<const float> values) {
    return withThrust(context, [&](const auto& policy) {
        return thrust::reduce(policy, values.data(), endOf(values), +kBeyondAll, Least{});
    });
}

float maximum(Context& context, std::span<const float> values) {
    return withThrust(context, [&](const auto& policy) {
        return thrust::reduce(policy, values.data(), endOf(values), -kBeyondAll, Greatest{});
    });
}

void sortAscending(Context& context, std::span<float> values) {
    withThrust(context, [&](const auto& policy) { thrust::sort(policy, values.data(), endOf(values)); });
}

void sortDescending(Context& context, std::span<float> values) {
    withThrust(context, [&](const auto& policy) { thrust::sort(policy, values.data(), endOf(values), LargerFirst{}); });
}

void sortPermutation(Context& context, std::span<const float> keys, std::span<std::uint32_t> order) {
    const Buffer<float> copy = context.allocate<float>(keys.size());
    fillSequence(context, order);
    withThrust(context, [&](const auto& policy) {
        float* const end = thrust::copy(policy, keys.data(), endOf(keys), copy.data());
        thrust::stable_sort_by_key(policy, copy.data(), end, order.data());
    });
}

void exclusiveScan(Context& context, std::span<std::uint32_t> values) {
    withThrust(context, [&](const auto& policy) {
        thrust::exclusive_scan(policy, values.data(), endOf(values), values.data());
    });
}

void inclusiveScan(Context& context, std::span<std::uint32_t> values) {
    withThrust(context, [&](const auto& policy) {
        thrust::inclusive_scan(policy, values.data(), endOf(values), values.data());
    });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
