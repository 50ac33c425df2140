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

template <class Real>
struct Vector3 {
    Real x = 0;
    Real y = 0;
    Real z = 0;

    bool operator==(const Vector3&) const = default;

    friend constexpr Vector3 operator+(const Vector3& a, const Vector3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vector3 operator-(const Vector3& a, const Vector3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vector3 operator*(Real factor, const Vector3& a) {
        return {factor * a.x, factor * a.y, factor * a.z};
    }
    friend constexpr Real dot(const Vector3& a, const Vector3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend constexpr Vector3 cross(const Vector3& a, const Vector3& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

/// An axis-aligned box; empty by default.
template <class Real>
struct Box3 {
    using Point = Vector3<Real>;
    static constexpr Real kBeyond = std::numeric_limits<Real>::infinity();

    Point min{kBeyond, kBeyond, kBeyond};
    Point max{-kBeyond, -kBeyond, -kBeyond};

    [[nodiscard]] constexpr bool empty() const { return min.x > max.x; }
    [[nodiscard]] constexpr Point centre() const { return Real{0.5} * (min + max); }
    [[nodiscard]] constexpr Point extent() const { return max - min; }

    constexpr void include(const Box3& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
    }
    constexpr void include(const Point& point) { include(Box3{point, point}); }

    [[nodiscard]] constexpr Box3 grown(Real margin) const {
        return {min - Point{margin, margin, margin}, max + Point{margin, margin, margin}};
    }

    [[nodiscard]] constexpr bool meets(const Box3& other) const {
        const Point above = other.min - max;
        const Point below = min - other.max;
        return std::max({above.x, above.y, above.z, below.x, below.y, below.z}) <= 0;
    }

    bool operator==(const Box3&) const = default;
};

using Vec3 = Vector3<double>;
using Box = Box3<double>;
// For shapes, which need no more than float32. Phases need float64.
using Vec3F = Vector3<float>;
using BoxF = Box3<float>;

constexpr Vec3F narrowed(const Vec3& a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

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
