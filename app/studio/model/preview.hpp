#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/parameters.hpp"

// The quick preview: the same physical panel with fewer, larger pixels, lit by fewer points.
namespace zoneplate::studio {

Parameters previewParameters(const Parameters& full);

/// An even share of the points, with the same bounds, so that it is placed exactly as the whole cloud is.
PointCloud previewCloud(const PointCloud& cloud);

/// Whether the two differ only in how the field is encoded and reconstructed.
bool giveSameField(const Parameters& first, const Parameters& second);

} // namespace zoneplate::studio
