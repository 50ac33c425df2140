#pragma once

#include "zoneplate/scene/depth_view.hpp"
#include "zoneplate/scene/scene_model.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The cells of a view. Where discs of one surface overlap, a cell shows the one whose centre is nearest.
/// Given the cells of the same view in `peeled`, it shows the next surfaces behind those.
Buffer<Sighting> drawDiscs(Context& context, const DeviceDiscs& discs, const DepthView& view,
                           const Projection& projection, const Sighting* peeled);

} // namespace zoneplate::ZONEPLATE_BACKEND
