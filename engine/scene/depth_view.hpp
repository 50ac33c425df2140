#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/scene/patch_fit.hpp"

#include <array>
#include <cmath>
#include <cstring>

// Surfaces are drawn in the frame of the lattice: x and y count its cells as seen from the middle of the viewing cone,
// and z is the height toward the viewer, in cell widths, above a level that lies behind everything.
namespace zoneplate {

/// From the coordinates of Surfaces to a view's columns, rows and height.
struct Projection {
    Vec3F rowX;
    Vec3F rowY;
    Vec3F rowZ;
    Vec3F shift;
    float heightPerUnit = 0;

    [[nodiscard]] constexpr Vec3F turned(const Vec3F& vector) const {
        return {dot(rowX, vector), dot(rowY, vector), dot(rowZ, vector)};
    }
};

/// A disc as a view sees it: an ellipse, on which the height is linear.
struct SeenDisc {
    /// Discs are this thick, so that no cracks open between them where a surface is seen at a grazing angle.
    static constexpr float kThickness = 0.35F;

    Vec3F centre;
    float halfWidth;
    float halfHeight;
    float xx; ///< xx·x² + xy·x·y + yy·y² is 1 on the rim, with x and y taken from the centre.
    float xy;
    float yy;
    float slopeX;
    float slopeY;

    ZONEPLATE_KERNEL SeenDisc(const Disc& disc, const Projection& projection)
        : centre(projection.turned(disc.centre) + projection.shift) {
        const Vec3F normal = projection.turned(disc.normal);
        const auto moment = [&](const Vec3F& a, const Vec3F& b, float ofNormal) {
            return disc.radius * disc.radius * (dot(a, b) - (1 - kThickness * kThickness) * ofNormal);
        };
        const float across = moment(projection.rowX, projection.rowX, normal.x * normal.x);
        const float askew = moment(projection.rowX, projection.rowY, normal.x * normal.y);
        const float down = moment(projection.rowY, projection.rowY, normal.y * normal.y);
        const float risingX = moment(projection.rowX, projection.rowZ, normal.x * normal.z);
        const float risingY = moment(projection.rowY, projection.rowZ, normal.y * normal.z);
        const float determinant = across * down - askew * askew;
        const float inverse = 1 / determinant;
        halfWidth = determinant > 1e-20F ? std::sqrt(across) : 0;
        halfHeight = std::sqrt(down);
        xx = inverse * down;
        xy = -2 * inverse * askew;
        yy = inverse * across;
        slopeX = inverse * (risingX * down - risingY * askew);
        slopeY = inverse * (risingY * across - risingX * askew);
    }

    [[nodiscard]] ZONEPLATE_KERNEL float heightAt(float column, float row) const {
        return centre.z + slopeX * (column - centre.x) + slopeY * (row - centre.y);
    }
};

/// What a view's cell shows: a height above a disc's index, so that the greatest is the nearest. 0 is nothing.
using Sighting = std::uint64_t;

ZONEPLATE_KERNEL inline Sighting sightingOf(float height, std::uint32_t disc) {
    const float positive = height > 1e-3F ? height : 1e-3F;
    std::uint32_t bits = 0;
    memcpy(&bits, &positive, sizeof(bits));
    return static_cast<Sighting>(bits) << 32U | disc;
}

ZONEPLATE_KERNEL inline float heightOf(Sighting sighting) {
    const auto bits = static_cast<std::uint32_t>(sighting >> 32U);
    float height = 0;
    memcpy(&height, &bits, sizeof(height));
    return height;
}

constexpr std::uint32_t discOf(Sighting sighting) {
    return static_cast<std::uint32_t>(sighting);
}

/// The nearest surfaces as seen along one direction.
struct DepthView {
    Size size;
    int step = 1; ///< Cells of the lattice along each side of a cell here.
    float shearX = 0;
    float shearY = 0;
    float left = 0;
    float top = 0;
    Sighting* cells = nullptr;

    [[nodiscard]] constexpr long cell(int column, int row) const {
        return static_cast<long>(row) * size.width + column;
    }

    [[nodiscard]] constexpr Vec3F inLattice(float column, float row, float height) const {
        const auto width = static_cast<float>(step);
        return {left + column * width - shearX * height, top + row * width - shearY * height, height};
    }

    [[nodiscard]] constexpr Vec3F inView(const Vec3F& place) const {
        const float perCell = 1 / static_cast<float>(step);
        return {(place.x + shearX * place.z - left) * perCell, (place.y + shearY * place.z - top) * perCell, place.z};
    }

    /// The area that a surface takes up in this view, for a normal in the lattice's frame.
    [[nodiscard]] ZONEPLATE_KERNEL float areaOf(const Vec3F& normal) const {
        return std::abs(normal.z - shearX * normal.x - shearY * normal.y);
    }

    /// Whether all four cells round a place show something more than `margin` in front of it. A surface never hides
    /// itself by this test, however steep it is.
    [[nodiscard]] ZONEPLATE_KERNEL bool hides(const Vec3F& place, float margin) const {
        const Vec3F seen = inView(place);
        if (!(seen.x >= 0 && seen.x < static_cast<float>(size.width - 1) && seen.y >= 0 &&
              seen.y < static_cast<float>(size.height - 1))) {
            return false;
        }
        const Sighting* corner = cells + cell(static_cast<int>(seen.x), static_cast<int>(seen.y));
        const Sighting level = sightingOf(place.z + margin, 0);
        return corner[0] > level && corner[1] > level && corner[size.width] > level && corner[size.width + 1] > level;
    }
};

/// The middle of the viewing cone first, then directions round its edge.
struct DepthViews {
    static constexpr int kMost = 9;

    std::array<DepthView, kMost> views;
    int count = 0;

    /// Whether a place on a disc is hidden in all of the views. `radius` is in units of height. A view in which the
    /// disc's area is below `leastArea` sees it edge-on, which is as good as not at all.
    [[nodiscard]] ZONEPLATE_KERNEL bool hide(const Vec3F& place, float radius, const Vec3F& normal = {},
                                             float leastArea = 0) const {
        ZONEPLATE_UNROLL
        for (int view = 0; view < kMost; ++view) {
            if (view < count && !views[view].hides(place, thicknessOfSurface(radius)) &&
                views[view].areaOf(normal) >= leastArea) {
                return false;
            }
        }
        return count > 0;
    }

    /// Heights that differ by less belong to one surface.
    static constexpr float thicknessOfSurface(float radius) { return 2.5F * radius + 1; }
};

} // namespace zoneplate
