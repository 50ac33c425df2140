#pragma once

#include "zoneplate/core/geometry.hpp"

#include <QPointF>
#include <QSizeF>

#include <span>

namespace zoneplate::studio {

/// Looks at the scene without perspective, so that equal lengths look equal. It works in the panel's frame (x right,
/// y up, z behind the panel) and in the view's logical pixels.
struct Camera {
    Vec3 target;
    double yaw = 0;   ///< Positive: seen from the right.
    double pitch = 0; ///< Positive: seen from above.
    double metresPerPixel = 1e-4;
    QSizeF view{1, 1};

    [[nodiscard]] Vec3 right() const;
    [[nodiscard]] Vec3 up() const;
    [[nodiscard]] Vec3 forward() const;

    [[nodiscard]] QPointF project(const Vec3& point) const;
    /// The step across the line of sight that looks like this step on the screen.
    [[nodiscard]] Vec3 across(QPointF step) const;

    void orbit(QPointF step);
    void pan(QPointF step);
    /// Magnifies, and leaves what is at `anchor` there.
    void zoom(double factor, QPointF anchor);
    /// Centres these points and fills the view with them, from the same direction.
    void frame(std::span<const Vec3> points);
};

/// How far dragging turns the camera or the object.
inline constexpr double kRadiansPerPixel = 0.008;

} // namespace zoneplate::studio
