#include "zoneplate/scene/cloud_bounds.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/error.hpp"

#include <cmath>

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

struct Extent {
    Box box;
    long notFinite = 0;

    constexpr void merge(const Extent& other) {
        box.include(other.box);
        notFinite += other.notFinite;
    }
};

Extent extentOf(Context& context, const PointBatch& points) {
    return reduce<Extent>(context, points.count, [=] ZONEPLATE_KERNEL(Extent & extent, long index) {
        const Vec3 position = points.positions[index];
        const Colour colour = points.colours ? points.colours[index] : Colour{};
        const double sum = position.x + position.y + position.z + (colour.red + colour.green + colour.blue) +
                           (points.amplitudes ? points.amplitudes[index] : 0) +
                           (points.phases ? points.phases[index] : 0);
        extent.box.include(position);
        extent.notFinite += std::isfinite(sum) ? 0 : 1;
    });
}

} // namespace

Box cloudBounds(Context& context, DeviceCloud& cloud) {
    Extent extent;
    cloud.forEachBatch(context, [&](const PointBatch& points) { extent.merge(extentOf(context, points)); });
    if (extent.notFinite > 0) {
        throw ParameterError("cloud", std::to_string(extent.notFinite) +
                                          " of the cloud's points have a value that is not finite");
    }
    return extent.box;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
