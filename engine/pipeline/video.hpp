#pragma once

#include "zoneplate/pipeline/pipeline.hpp"

#include <vector>

namespace zoneplate {

/// The images that a monitor-fed panel is to be shown, in order, each with one grey plane or red, green and blue:
/// every frame, and within it the wavelengths in turn unless they are merged. They equal the exported files pixel for
/// pixel, and need not have the panel's size. Throws ParameterError if the levels do not fit 8-bit video.
std::vector<Image> videoImages(Pipeline& pipeline, const Parameters& parameters, const Control& control = {});

} // namespace zoneplate
