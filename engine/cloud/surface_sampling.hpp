#pragma once

#include "zoneplate/cloud/model.hpp"

namespace zoneplate {

/// The most samples that a surface or a picture is given, however large the panel.
inline constexpr std::size_t kMostSamples = 16'000'000;

/// Private. Replaces the model's vertices by points spread evenly over its faces, `options.spacing` apart.
/// Vertices that belong to no face stay if they are the majority, and all stay if the faces have no area.
void sampleSurface(StoredModel& model, const ReadOptions& options);

} // namespace zoneplate
