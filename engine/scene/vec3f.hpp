#pragma once

#include "zoneplate/core/geometry.hpp"

namespace zoneplate {

/// For shapes, which need no more than float32. Phases need Vec3.
struct Vec3F {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3F&) const = default;
};

constexpr Vec3F narrowed(const Vec3& a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

constexpr Vec3 widened(const Vec3F& a) {
    return {a.x, a.y, a.z};
}

constexpr Vec3F operator+(const Vec3F& a, const Vec3F& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

constexpr Vec3F operator-(const Vec3F& a, const Vec3F& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

constexpr Vec3F operator*(float factor, const Vec3F& a) {
    return {factor * a.x, factor * a.y, factor * a.z};
}

constexpr float dot(const Vec3F& a, const Vec3F& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

constexpr Vec3F cross(const Vec3F& a, const Vec3F& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// An axis-aligned box; empty by default.
struct BoxF {
    static constexpr float kBeyond = std::numeric_limits<float>::max();

    Vec3F min{kBeyond, kBeyond, kBeyond};
    Vec3F max{-kBeyond, -kBeyond, -kBeyond};

    [[nodiscard]] constexpr Vec3F extent() const { return max - min; }

    constexpr void include(const BoxF& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
    }
    constexpr void include(const Vec3F& point) { include(BoxF{point, point}); }

    [[nodiscard]] constexpr BoxF grown(float margin) const {
        return {min - Vec3F{margin, margin, margin}, max + Vec3F{margin, margin, margin}};
    }

    [[nodiscard]] constexpr bool meets(const BoxF& other) const {
        const Vec3F above = other.min - max;
        const Vec3F below = min - other.max;
        return std::max({above.x, above.y, above.z, below.x, below.y, below.z}) <= 0;
    }
};

} // namespace zoneplate
