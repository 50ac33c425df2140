#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/scene/scene_model.hpp"

namespace zoneplate {

/// What shines in a placed cloud, and the map from its coordinates to the panel's frame.
struct Scene {
    PointSource* points;
    Transform transform;
    std::unique_ptr<PointSource> owned; ///< Null where the points are the cloud itself.
};

namespace ZONEPLATE_BACKEND {

/// Applies occlusion, solid surfaces and shading as the parameters ask. A cloud without surfaces, and any that is not
/// fitted, passes through at no cost. The result refers to the model.
Scene arrangeScene(Context& context, SceneModel& model, const Transform& transform, const Parameters& parameters,
                   const Optics& optics, const Control& control);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
