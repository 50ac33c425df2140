#pragma once

#include "zoneplate/core/image.hpp"
#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/bytes.hpp"

namespace zoneplate {

/// One plane gives 8 bits with a grey palette, and three give 24 bits.
void writeBmp(const ByteSink& sink, const Image& image, Vec2 pitch);

/// Reads 8, 24 or 32 bits without compression, as red, green and blue planes.
Image readBmp(const InputFile& file);

} // namespace zoneplate
