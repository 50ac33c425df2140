#pragma once

#include "zoneplate/compute/target.hpp"

#include <cmath>

namespace zoneplate {

ZONEPLATE_KERNEL inline float linearFromSrgb(float value) {
    return value <= 0.04045F ? value * (1 / 12.92F) : std::pow((value + 0.055F) * (1 / 1.055F), 2.4F);
}

ZONEPLATE_KERNEL inline float srgbFromLinear(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

/// Of linear sRGB primaries.
constexpr float luminance(float red, float green, float blue) {
    return 0.2126F * red + 0.7152F * green + 0.0722F * blue;
}

} // namespace zoneplate
