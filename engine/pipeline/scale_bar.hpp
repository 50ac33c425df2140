#pragma once

#include "zoneplate/core/image.hpp"

namespace zoneplate {

/// The length of a scale bar for a view this wide: 1, 2 or 5 times a power of ten, and at most a quarter of it.
double scaleBarLength(double viewWidth);

/// Draws a labelled bar, white on black, into the bottom right corner. `pitch` is the width of a pixel.
void drawScaleBar(Image& picture, double pitch);

} // namespace zoneplate
