#pragma once

#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/bytes.hpp"
#include "zoneplate/io/raster.hpp"

namespace zoneplate {

/// Writes one grey plane, or red, green and blue, of 8 or 16 bits. The parameters go into a text chunk.
void writePng(const ByteSink& sink, const Raster& raster, const ImageTags& tags);

StoredImage readPng(const InputFile& file);
/// The parameters alone, without decoding the image.
std::string readPngParameters(const InputFile& file);

} // namespace zoneplate
