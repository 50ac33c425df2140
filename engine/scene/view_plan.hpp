#pragma once

#include "zoneplate/core/optics.hpp"
#include "zoneplate/scene/depth_view.hpp"
#include "zoneplate/scene/surfaces.hpp"

namespace zoneplate {

/// The frame of depth_view.hpp within the panel's.
struct ViewLattice {
    Vec2 cell;        ///< Metres.
    Vec2 slope;       ///< dx/dz and dy/dz of the rays that it is seen along.
    Vec2 start;       ///< Where the ray of cell (0, 0) meets the plane of the panel.
    double floor = 0; ///< The z of height 0.

    [[nodiscard]] constexpr Vec3 inPanel(const Vec3F& place) const {
        const double z = floor - place.z * cell.x;
        return {start.x + place.x * cell.x + slope.x * z, start.y + place.y * cell.y + slope.y * z, z};
    }

    [[nodiscard]] constexpr Vec3 towardViewer(const DepthView& view) const {
        return {-slope.x - view.shearX, -slope.y - view.shearY * cell.y / cell.x, -1};
    }

    /// From the panel's frame.
    [[nodiscard]] constexpr Transform fromPanel() const {
        return {.pivot = {start.x, start.y, 0},
                .rowX = {1 / cell.x, 0, -slope.x / cell.x},
                .rowY = {0, 1 / cell.y, -slope.y / cell.y},
                .rowZ = {0, 0, -1 / cell.x},
                .shift = {0, 0, floor / cell.x}};
    }
};

/// Where and how finely a placed cloud's surfaces are drawn.
struct ViewPlan {
    ViewLattice lattice;
    DepthViews views;      ///< Without their cells. None, if no surface is in view.
    Transform toLattice;   ///< From the coordinates of Surfaces.
    float sampleLight = 1; ///< The squared amplitude of a white sample, so that brightness is the same on any lattice.

    [[nodiscard]] Projection projection(const DepthView& view) const;
};

/// The finest detail that the panel can show along x and y, in metres.
Vec2 resolutionCell(const Optics& optics);

/// `bytes` is the memory that the views should keep within.
ViewPlan planViews(const Surfaces& surfaces, const Transform& transform, const Parameters& parameters,
                   const Optics& optics, std::size_t bytes);

} // namespace zoneplate
