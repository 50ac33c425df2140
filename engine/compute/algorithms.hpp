#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"

#include <cstdint>
#include <span>

// Thrust's algorithms on device memory, for both back ends. They are not templates, so that only one file pays for
// compiling Thrust. Those that return a value wait for it; the others only queue work. No value may be NaN.
// Scans are of integers, because a GPU adds a scan's floats in an order that changes from run to run.
namespace zoneplate::ZONEPLATE_BACKEND {

long countEqual(Context& context, std::span<const std::uint8_t> values, std::uint8_t wanted);

void fill(Context& context, std::span<float> values, float value);
/// Writes 0, 1, 2 and so on.
void fillSequence(Context& context, std::span<std::uint32_t> values);
/// Sets values[index] for each of the indices.
void fillSelected(Context& context, std::span<float> values, std::span<const std::uint32_t> indices, float value);

/// Infinity if there are no values.
float minimum(Context& context, std::span<const float> values);
/// Minus infinity if there are no values.
float maximum(Context& context, std::span<const float> values);

void sortAscending(Context& context, std::span<float> values);
/// Sorts with a comparator that puts larger values first.
void sortDescending(Context& context, std::span<float> values);
/// Writes the indices of the keys in ascending order of key. Equal keys keep their order.
void sortPermutation(Context& context, std::span<const float> keys, std::span<std::uint32_t> order);

/// Replaces each value with the sum of those before it.
void exclusiveScan(Context& context, std::span<std::uint32_t> values);
/// Replaces each value with the sum of itself and those before it.
void inclusiveScan(Context& context, std::span<std::uint32_t> values);

} // namespace zoneplate::ZONEPLATE_BACKEND
