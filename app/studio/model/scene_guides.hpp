#pragma once

#include "model/scene_points.hpp"

#include <QColor>

namespace zoneplate::studio {

/// What the scene view draws round the cloud, to scale and in the panel's frame.
struct SceneGuides {
    struct Colours {
        QColor grid;
        QColor panel;
        QColor cone;
        QColor focus;
        QColor box; ///< Round the object. Transparent leaves it out.
    };

    SceneGuides() = default;
    SceneGuides(const Parameters& parameters, const std::array<Vec3, 8>& object, std::optional<double> focus,
                const Colours& colours);

    std::vector<ScenePoints::Vertex> lines;
    std::vector<ScenePoints::Vertex> triangles;
    std::vector<Vec3> outline; ///< Points that hold the panel, its cone and the object between them.
    double gridStep = 0;
};

} // namespace zoneplate::studio
