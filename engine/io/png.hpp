#pragma once

#include "zoneplate/core/image.hpp"
#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/bytes.hpp"

#include <string>

namespace zoneplate {

enum class ImageContent : std::uint8_t {
    Hologram, ///< Levels for a display: no colour space, and no compression, which noise would only slow down.
    Picture,  ///< sRGB.
};

/// Writes one grey plane, or red, green and blue. `parameters` goes into a text chunk.
void writePng(const ByteSink& sink, const Image& image, ImageContent content, const std::string& parameters);

struct PngImage {
    Image image;            ///< One plane or three, with the levels as stored: no gamma is applied.
    std::string parameters; ///< Empty in a file from elsewhere.
};

PngImage readPng(const InputFile& file);

} // namespace zoneplate
