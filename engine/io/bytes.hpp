#pragma once

#include <bit>
#include <functional>
#include <span>
#include <string_view>

namespace zoneplate {

static_assert(std::endian::native == std::endian::little, "Values are read and written as they lie in memory.");

/// Takes a file's bytes, a piece at a time.
using ByteSink = std::function<void(std::span<const std::byte>)>;

template <class Range>
void putAll(const ByteSink& sink, const Range& values) {
    sink(std::as_bytes(std::span(values)));
}

template <class Value>
void put(const ByteSink& sink, const Value& value) {
    putAll(sink, std::span(&value, 1));
}

} // namespace zoneplate
