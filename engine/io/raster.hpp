#pragma once

#include "zoneplate/core/hologram.hpp"

#include <string>

// What the image formats have in common.
namespace zoneplate {

/// Planes of 8 bits, 16 bits or floats.
using Raster = decltype(Hologram::levels);

enum class ImageContent : std::uint8_t {
    Data,    ///< Levels for a panel, or intensities: no colour space, and no compression, which noise would only slow.
    Picture, ///< sRGB.
};

/// What an image file says beside its pixels.
struct ImageTags {
    ImageContent content = ImageContent::Data;
    Vec2 pitch{1, 1};
    std::string parameters;
};

struct StoredImage {
    Raster raster;          ///< One plane or three, with the levels as stored: no gamma is applied.
    std::string parameters; ///< Empty in a file from elsewhere.
};

/// Fills `line` with one row, pixel by pixel.
template <class Sample>
void interleaveRow(const Planes<Sample>& image, long row, std::vector<Sample>& line) {
    line.resize(static_cast<std::size_t>(image.size.width) * image.count);
    for (int plane = 0; plane < image.count; ++plane) {
        const Sample* source = image.plane(plane) + row * image.size.width;
        for (long column = 0; column < image.size.width; ++column) {
            line[column * image.count + plane] = source[column];
        }
    }
}

} // namespace zoneplate
