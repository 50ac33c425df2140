#pragma once

#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/bytes.hpp"
#include "zoneplate/io/raster.hpp"

namespace zoneplate {

/// Writes three planes as RGB, and any other number as grey samples. The parameters become the image's description.
void writeTiff(const ByteSink& sink, const Raster& raster, const ImageTags& tags);

/// Reads one grey or RGB image of 8 bits, 16 bits or float32; one bit becomes 0 and 255.
/// Of a window, which must lie within the image, only the tiles or strips that it touches are read.
StoredImage readTiff(const InputFile& file, const std::optional<Window>& window = {});
/// The pixels and the planes, without decoding them.
std::pair<Size, int> readTiffShape(const InputFile& file);
/// StoredImage::parameters, without decoding the pixels.
std::string readTiffParameters(const InputFile& file);

} // namespace zoneplate
