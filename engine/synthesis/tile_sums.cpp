#include "zoneplate/synthesis/tile_sums.hpp"

#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

template <class Real>
void addTiles(Context& context, const TileSums<Real>& tiles, double scale, const FieldPlane& field) {
    forEachCell(context, field.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long cell = field.cell(column, row);
        const Complex<Real> light = tiles.at(column, row) * static_cast<Real>(scale);
        if (field.precise) {
            field.precise[cell] += light.template as<double>();
            field.samples[cell] = field.precise[cell].as<float>();
        } else {
            field.samples[cell] += light.template as<float>();
        }
    });
}

template void addTiles(Context&, const TileSums<float>&, double, const FieldPlane&);
template void addTiles(Context&, const TileSums<double>&, double, const FieldPlane&);

} // namespace zoneplate::ZONEPLATE_BACKEND
