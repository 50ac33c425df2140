#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/input_file.hpp"

#include <cstdint>

namespace zoneplate {

/// Private. A decoded image, row by row from the top, with the levels as stored.
struct Picture {
    Size size;
    int channels = 0;  ///< Grey, or red, green and blue; and then alpha, if the count is even.
    bool wide = false; ///< A level takes two bytes, the high one first.
    std::vector<std::uint8_t> bytes;

    /// 0 to 1.
    [[nodiscard]] float level(long pixel, int channel) const {
        const long index = pixel * channels + channel;
        return wide ? static_cast<float>(bytes[2 * index] << 8 | bytes[2 * index + 1]) / 65535
                    : static_cast<float>(bytes[index]) / 255;
    }
    [[nodiscard]] Colour colour(long pixel) const {
        const int step = channels >= 3 ? 1 : 0;
        return {level(pixel, 0), level(pixel, step), level(pixel, 2 * step)};
    }
    [[nodiscard]] float opacity(long pixel) const { return channels % 2 == 0 ? level(pixel, channels - 1) : 1; }

    /// At a place from the top left, in widths and heights, where the picture repeats without end.
    [[nodiscard]] Colour tiledColour(double x, double y) const;
};

bool isPicture(std::string_view start);

/// Throws FileError unless the size is within kMostPicturePixels.
void checkPixels(const InputFile& file, Size size);

/// Reads PNG, JPEG or BMP. Throws FileError.
Picture readPicture(const InputFile& file);
/// As above, and turned as a camera's Exif data asks.
Picture readPhotograph(const InputFile& file);

} // namespace zoneplate
