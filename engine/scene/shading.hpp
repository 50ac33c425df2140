#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/compute/target.hpp"
#include "zoneplate/scene/normal_map.hpp"

#include <cmath>

namespace zoneplate {

constexpr Colour operator*(float factor, const Colour& light) {
    return {factor * light.red, factor * light.green, factor * light.blue};
}

constexpr Colour operator+(const Colour& a, const Colour& b) {
    return {a.red + b.red, a.green + b.green, a.blue + b.blue};
}

/// A lamp above the viewer's left shoulder, which stays there while the model turns.
struct Shading {
    NormalMap toPanel;
    Vec3F towardViewer{0, 0, -1}; ///< Tells which side of a surface is the outside.

    /// The share of the light, for a normal in the file's axes. All of it, for no normal.
    [[nodiscard]] ZONEPLATE_KERNEL float operator()(const Vec3F& inFile) const {
        constexpr float kAmbient = 0.04F;
        const Vec3F turned = toPanel(inFile);
        const float length = std::sqrt(dot(turned, turned));
        if (!(length > 0)) {
            return 1;
        }
        const float facing = dot(turned, towardViewer) / length;
        const float lit = dot(turned, Vec3F{-0.42F, 0.5F, -0.757F}) / (facing < 0 ? -length : length);
        // At an outline the outside is uncertain, so the lamp fades there.
        return kAmbient + (1 - kAmbient) * (lit > 0 ? std::min(4 * std::abs(facing), 1.0F) * lit * lit : 0);
    }
};

} // namespace zoneplate
