#include "zoneplate/io/bmp.hpp"

#include "zoneplate/core/error.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstddef>

namespace zoneplate {
namespace {

/// BITMAPFILEHEADER and BITMAPINFOHEADER.
struct [[gnu::packed]] Header {
    std::uint16_t signature = 'B' | 'M' << 8;
    std::uint32_t fileSize = 0;
    std::uint32_t reserved = 0;
    std::uint32_t dataOffset = 0;
    std::uint32_t infoSize = 40; ///< From this field to the palette.
    std::int32_t width = 0;
    std::int32_t height = 0; ///< Rows are stored from the bottom up, unless this is negative.
    std::uint16_t planes = 1;
    std::uint16_t bits = 0;
    std::uint32_t compression = 0;
    std::uint32_t dataSize = 0;
    std::uint32_t columnsPerMetre = 0;
    std::uint32_t rowsPerMetre = 0;
    std::uint32_t paletteSize = 0; ///< 0 stands for 256.
    std::uint32_t importantColours = 0;
};
static_assert(sizeof(Header) == 54);

using Palette = std::array<std::array<std::uint8_t, 4>, 256>; ///< Blue, green, red and a spare byte.

std::size_t rowBytes(const Header& header) {
    return (static_cast<std::size_t>(header.width) * header.bits + 31) / 32 * 4;
}

} // namespace

void writeBmp(const ByteSink& sink, const Image& image, Vec2 pitch) {
    const bool grey = image.count == 1;
    Header header{.width = image.size.width, .height = image.size.height};
    header.bits = 8 * image.count;
    header.columnsPerMetre = std::lround(1 / pitch.x);
    header.rowsPerMetre = std::lround(1 / pitch.y);
    header.dataOffset = sizeof(Header) + (grey ? sizeof(Palette) : 0);
    const std::size_t fileSize = header.dataOffset + rowBytes(header) * image.size.height;
    if (fileSize > std::numeric_limits<std::uint32_t>::max()) {
        throw FileError("a BMP file holds at most 4 GB; write a PNG instead");
    }
    header.fileSize = fileSize;
    header.dataSize = fileSize - header.dataOffset;
    put(sink, header);
    for (std::uint32_t level = 0; grey && level < 256; ++level) {
        put(sink, level * 0x010101);
    }
    std::vector<std::uint8_t> line(rowBytes(header));
    for (int row = image.size.height - 1; row >= 0; --row) {
        for (int plane = 0; plane < image.count; ++plane) {
            for (int column = 0; column < image.size.width; ++column) {
                line[column * image.count + image.count - 1 - plane] = image.at(plane, row, column);
            }
        }
        putAll(sink, line);
    }
}

Image readBmp(const InputFile& file) {
    if (file.bytes(0, 2) != "BM") {
        file.failAtByte(0, "this is not a BMP file");
    }
    const auto header = file.readValue<Header>(0);
    if (header.infoSize < Header().infoSize || header.compression != 0 ||
        (header.bits != 8 && header.bits != 24 && header.bits != 32)) {
        file.failAtByte(offsetof(Header, bits), "only BMP files of 8, 24 or 32 bits without compression can be read");
    }
    if (header.width <= 0 || header.height == 0 || header.height == std::numeric_limits<std::int32_t>::min()) {
        file.failAtByte(offsetof(Header, width), fmt::format("{}x{} is not a size", +header.width, +header.height));
    }
    Image image{.size = {header.width, std::abs(header.height)}, .count = 3};
    file.require(header.dataOffset, image.size.height, rowBytes(header), "rows");
    Palette palette{};
    if (header.bits == 8) {
        const std::size_t entries = header.paletteSize == 0 ? 256 : std::min(+header.paletteSize, 256U);
        file.read(offsetof(Header, infoSize) + header.infoSize,
                  std::as_writable_bytes(std::span(palette).first(entries)));
    }

    image.samples.resize(image.size.area() * image.count);
    std::vector<std::uint8_t> line(rowBytes(header));
    for (long stored = 0; stored < image.size.height; ++stored) {
        file.read(header.dataOffset + stored * line.size(), std::as_writable_bytes(std::span(line)));
        const long row = header.height < 0 ? stored : image.size.height - 1 - stored;
        for (long column = 0; column < image.size.width; ++column) {
            const std::uint8_t* pixel =
                header.bits == 8 ? palette.at(line[column]).data() : &line[column * header.bits / 8];
            for (long plane = 0; plane < image.count; ++plane) {
                image.samples[plane * image.size.area() + row * image.size.width + column] = pixel[2 - plane];
            }
        }
    }
    return image;
}

} // namespace zoneplate
