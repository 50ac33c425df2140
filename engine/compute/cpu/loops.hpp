#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/cpu/threads.hpp"
#include "zoneplate/compute/target.hpp"

#include <algorithm>
#include <vector>

namespace zoneplate::cpu {
namespace detail {

constexpr long kItemsPerPiece = 8192;

// Each takes its own copy of the body, so that the compiler knows that no store changes the captures.
template <class Body>
ZONEPLATE_EACH_VECTOR_SET void runItems(const Body body, long begin, long end) {
#pragma GCC ivdep
    for (long index = begin; index < end; ++index) {
        body(index);
    }
}

template <class Body>
ZONEPLATE_EACH_VECTOR_SET void runRows(const Body body, int width, int begin, int end) {
    for (int row = begin; row < end; ++row) {
#pragma GCC ivdep
        for (int column = 0; column < width; ++column) {
            body(column, row);
        }
    }
}

template <class Total, class Body>
ZONEPLATE_EACH_VECTOR_SET Total sumItems(const Body body, long begin, long end) {
    Total total{};
    for (long index = begin; index < end; ++index) {
        body(total, index);
    }
    return total;
}

} // namespace detail

template <class Body>
void forEach(Context& /*context*/, long count, const Body& body) {
    inParallel(count, detail::kItemsPerPiece, [&](long begin, long end) { detail::runItems(body, begin, end); });
}

template <class Body>
void forEachCell(Context& /*context*/, Size size, const Body& body) {
    const long rows = std::clamp(detail::kItemsPerPiece / std::max(size.width, 1), 1L, 8L);
    inParallel(size.height, rows, [&](long begin, long end) {
        detail::runRows(body, size.width, static_cast<int>(begin), static_cast<int>(end));
    });
}

template <class Total, class Body>
Total reduce(Context& /*context*/, long count, const Body& body) {
    std::vector<Total> pieces(count / detail::kItemsPerPiece + 1);
    inParallel(count, detail::kItemsPerPiece, [&](long begin, long end) {
        pieces[begin / detail::kItemsPerPiece] = detail::sumItems<Total>(body, begin, end);
    });
    Total total{};
    for (const Total& piece : pieces) {
        total.merge(piece);
    }
    return total;
}

} // namespace zoneplate::cpu
