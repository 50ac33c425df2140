#pragma once

#include "zoneplate/core/geometry.hpp"

#include <cstdint>
#include <vector>

namespace zoneplate {

/// Planes of samples in host memory, one after another, each row by row from the top.
template <class Sample>
struct Planes {
    Size size;
    int count = 0;
    std::vector<Sample> samples;

    [[nodiscard]] const Sample* plane(int index) const { return samples.data() + index * size.area(); }
    [[nodiscard]] Sample at(int index, int row, int column) const {
        return plane(index)[static_cast<long>(row) * size.width + column];
    }
    bool operator==(const Planes&) const = default;
};

using Image = Planes<std::uint8_t>;

} // namespace zoneplate
