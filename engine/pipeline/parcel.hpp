#pragma once

#include "zoneplate/core/error.hpp"
#include "zoneplate/io/bytes.hpp"
#include "zoneplate/pipeline/workers.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <string>

// Private. Values as bytes, for a task's result. All ranks run the same build, so they lie as in memory.
namespace zoneplate {

/// Appends all that `produce` gives, with its length.
inline void packPieces(Bytes& parcel, const std::function<void(const ByteSink&)>& produce) {
    const std::size_t start = parcel.size() + sizeof(std::size_t);
    parcel.resize(start);
    produce([&parcel](std::span<const std::byte> piece) { parcel.insert(parcel.end(), piece.begin(), piece.end()); });
    const std::size_t size = parcel.size() - start;
    std::memcpy(&parcel[start - sizeof(size)], &size, sizeof(size));
}

/// Likewise for a string or a vector of plain values.
template <class Range>
void pack(Bytes& parcel, const Range& values) {
    packPieces(parcel, [&values](const ByteSink& sink) { putAll(sink, values); });
}

template <class Range>
Bytes parcelOf(const Range& values) {
    Bytes parcel;
    pack(parcel, values);
    return parcel;
}

/// The string or vector that has these bytes.
template <class Range>
Range valuesIn(std::span<const std::byte> source) {
    Range values(source.size() / sizeof(typename Range::value_type), typename Range::value_type());
    const std::span target = std::as_writable_bytes(std::span(values));
    std::ranges::copy(source.first(target.size()), target.begin());
    return values;
}

/// Takes out what pack() put in, in the same order.
class Unpacker {
public:
    explicit Unpacker(const Bytes& parcel) : rest_(parcel) {}

    [[nodiscard]] bool empty() const { return rest_.empty(); }

    std::span<const std::byte> bytes() {
        std::size_t size = 0;
        std::memcpy(&size, take(sizeof(size)).data(), sizeof(size));
        return take(size);
    }

    template <class Range>
    Range next() {
        return valuesIn<Range>(bytes());
    }

private:
    std::span<const std::byte> take(std::size_t size) {
        if (size > rest_.size()) {
            throw Error("the ranks do not run the same job");
        }
        const std::span<const std::byte> taken = rest_.first(size);
        rest_ = rest_.subspan(size);
        return taken;
    }

    std::span<const std::byte> rest_;
};

/// Gives every rank the leader's string or vector.
template <class Range>
Range shared(Workers& workers, const Range& values, const Control& control) {
    return Unpacker(workers.share(parcelOf(values), control)).next<Range>();
}

} // namespace zoneplate
