#pragma once

#include "zoneplate/core/geometry.hpp"

#include <cmath>

namespace zoneplate {

/// What a transform does to normals, up to their length and side. It goes by the cofactors, so it also holds for a
/// model that is stretched or sheared.
class NormalMap {
public:
    explicit NormalMap(const Transform& transform) {
        const Vec3 squares{dot(transform.rowX, transform.rowX), dot(transform.rowY, transform.rowY),
                           dot(transform.rowZ, transform.rowZ)};
        const double scale = 1 / std::sqrt(std::max({squares.x, squares.y, squares.z}));
        const Vec3F x = narrowed(scale * transform.rowX);
        const Vec3F y = narrowed(scale * transform.rowY);
        const Vec3F z = narrowed(scale * transform.rowZ);
        rowX_ = cross(y, z);
        rowY_ = cross(z, x);
        rowZ_ = cross(x, y);
    }

    constexpr Vec3F operator()(const Vec3F& normal) const {
        return {dot(rowX_, normal), dot(rowY_, normal), dot(rowZ_, normal)};
    }

private:
    Vec3F rowX_;
    Vec3F rowY_;
    Vec3F rowZ_;
};

} // namespace zoneplate
