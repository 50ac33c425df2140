#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/compute/target.hpp"
#include "zoneplate/scene/vec3f.hpp"

#include <cmath>

namespace zoneplate {

constexpr Colour operator*(float factor, const Colour& light) {
    return {factor * light.red, factor * light.green, factor * light.blue};
}

constexpr Colour operator+(const Colour& a, const Colour& b) {
    return {a.red + b.red, a.green + b.green, a.blue + b.blue};
}

/// A lamp above the viewer's left shoulder, which stays there while the model turns.
class Shading {
public:
    explicit Shading(const Transform& transform) {
        const auto largest = [](const Vec3& row) { return std::sqrt(dot(row, row)); };
        const double scale = 1 / std::max({largest(transform.rowX), largest(transform.rowY), largest(transform.rowZ)});
        const Vec3F x = narrowed(scale * transform.rowX);
        const Vec3F y = narrowed(scale * transform.rowY);
        const Vec3F z = narrowed(scale * transform.rowZ);
        // Normals go by the cofactors, so that a stretched model is lit as the shape that it has become.
        rowX_ = cross(y, z);
        rowY_ = cross(z, x);
        rowZ_ = cross(x, y);
    }

    /// The share of the light, for a normal in the file's axes. All of it, for no normal.
    [[nodiscard]] ZONEPLATE_KERNEL float operator()(const Vec3F& normal) const {
        constexpr float kAmbient = 0.04F;
        const Vec3F turned{dot(rowX_, normal), dot(rowY_, normal), dot(rowZ_, normal)};
        const float length = std::sqrt(dot(turned, turned));
        if (!(length > 0)) {
            return 1;
        }
        const float lit = dot(turned, Vec3F{-0.42F, 0.5F, -0.757F}) / (turned.z > 0 ? -length : length);
        // At an outline it is unknown which side is out, so both get none of the lamp.
        const float facing = std::min(4 * std::abs(turned.z) / length, 1.0F);
        return kAmbient + (1 - kAmbient) * (lit > 0 ? facing * lit * lit : 0);
    }

private:
    Vec3F rowX_;
    Vec3F rowY_;
    Vec3F rowZ_;
};

} // namespace zoneplate
