#pragma once

#include <algorithm>
#include <limits>
#include <numbers>

// Everything here is constexpr, which also makes it callable from CUDA kernels.
namespace zoneplate {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr long area() const { return static_cast<long>(width) * height; }
    bool operator==(const Size&) const = default;
};

/// A rectangle of pixels.
struct Window {
    int left = 0;
    int top = 0;
    Size size;

    bool operator==(const Window&) const = default;
};

struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
};

struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

constexpr Vec3 operator*(double factor, const Vec3& a) {
    return {factor * a.x, factor * a.y, factor * a.z};
}

constexpr double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// An axis-aligned box; empty by default.
struct Box {
    Vec3 min{kInfinity, kInfinity, kInfinity};
    Vec3 max{-kInfinity, -kInfinity, -kInfinity};

    [[nodiscard]] constexpr bool empty() const { return min.x > max.x; }
    [[nodiscard]] constexpr Vec3 centre() const { return 0.5 * (min + max); }
    [[nodiscard]] constexpr Vec3 extent() const { return max - min; }

    constexpr void include(const Box& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
    }
    constexpr void include(const Vec3& point) { include(Box{point, point}); }

    bool operator==(const Box&) const = default;
};

/// p -> rows · (p − pivot) + shift. Subtracting the pivot first keeps the precision of survey coordinates.
struct Transform {
    Vec3 pivot;
    Vec3 rowX{1, 0, 0};
    Vec3 rowY{0, 1, 0};
    Vec3 rowZ{0, 0, 1};
    Vec3 shift;

    constexpr Vec3 operator()(const Vec3& point) const {
        const Vec3 local = point - pivot;
        return Vec3{dot(rowX, local), dot(rowY, local), dot(rowZ, local)} + shift;
    }

    bool operator==(const Transform&) const = default;
};

} // namespace zoneplate
