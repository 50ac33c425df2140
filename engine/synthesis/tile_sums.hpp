#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/propagation/device_field.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The results of a tile product whose tiles cover the panel, row by row.
template <class Real>
struct TileSums {
    const Complex<Real>* sums;
    const std::uint32_t* firstJob; ///< For each tile, and one more for the end.
    int side;
    int tilesAcross;

    [[nodiscard]] ZONEPLATE_KERNEL Complex<Real> at(int column, int row) const {
        const int tile = row / side * tilesAcross + column / side;
        const int inTile = row % side * side + column % side;
        Complex<Real> sum{};
        for (std::uint32_t job = firstJob[tile]; job < firstJob[tile + 1]; ++job) {
            sum += sums[static_cast<long>(job) * side * side + inTile];
        }
        return sum;
    }
};

constexpr Size tilesOver(Size size, int side) {
    return {(size.width + side - 1) / side, (size.height + side - 1) / side};
}

template <class Real>
void addTiles(Context& context, const TileSums<Real>& tiles, double scale, const FieldPlane& field);

} // namespace zoneplate::ZONEPLATE_BACKEND
