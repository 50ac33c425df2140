#include "zoneplate/io/tiled_tiff.hpp"

#include "zoneplate/core/window.hpp"

#include <tiff.h>

#include <cmath>
#include <cstring>
#include <map>

namespace zoneplate {
namespace {

constexpr std::size_t kFirstBlockAt = 4096;
constexpr std::size_t kRoomForEntries = 256;
constexpr double kCentimetre = 0.01;

template <class Value>
std::string bytesOf(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

struct Entry {
    TIFFDataType type;
    std::uint64_t count;
    std::string values;
};

Entry shorts(int value, int count = 1) {
    return {TIFF_SHORT, static_cast<std::uint64_t>(count), bytesOf(std::vector<std::uint16_t>(count, value))};
}

Entry length(std::uint32_t value) {
    return {TIFF_LONG, 1, bytesOf(std::vector{value})};
}

Entry resolution(double pitch) {
    constexpr std::uint32_t kDenominator = 10'000;
    const auto numerator = static_cast<std::uint32_t>(std::llround(kCentimetre / pitch * kDenominator));
    return {TIFF_RATIONAL, 1, bytesOf(std::vector{numerator, kDenominator})};
}

/// The directory, for this place in the file, followed by the values that are too long to stand in it.
std::string directoryOf(const std::map<std::uint16_t, Entry>& entries, std::size_t offset) {
    constexpr std::size_t kWord = 8;
    constexpr std::size_t kEntryBytes = 20;
    const std::size_t valuesAt = offset + 2 * kWord + entries.size() * kEntryBytes;
    std::string directory = bytesOf<std::uint64_t>({entries.size()});
    std::string values;
    for (const auto& [tag, entry] : entries) {
        directory += bytesOf<std::uint16_t>({tag, static_cast<std::uint16_t>(entry.type)});
        directory += bytesOf<std::uint64_t>({entry.count});
        if (entry.values.size() <= kWord) {
            directory.append(entry.values).append(kWord - entry.values.size(), '\0');
        } else {
            directory += bytesOf<std::uint64_t>({valuesAt + values.size()});
            values.append(entry.values).append(entry.values.size() % 2, '\0');
        }
    }
    return directory.append(kWord, '\0') + values;
}

/// Few readers take RGB of one bit, which is therefore black and white in eight.
int sampleBitsOf(Bits bits, int planes) {
    return bits == Bits::One && planes == 1 ? 1 : 8 * bytesPerLevel(bits);
}

} // namespace

TiledTiff::TiledTiff(Size size, int planes, Bits bits, Size block)
    : size_(size), planes_(planes), bits_(bits), sampleBits_(sampleBitsOf(bits, planes)), block_(block),
      blocks_{piecesOf(size.width, block.width), piecesOf(size.height, block.height)} {}

std::size_t TiledTiff::blockBytes() const {
    return block_.area() * planes_ * sampleBits_ / 8;
}

std::size_t TiledTiff::offsetOf(long block) const {
    return kFirstBlockAt + block * blockBytes();
}

std::size_t TiledTiff::bytes() const {
    return offsetOf(blocks_.area()) + blocks_.area() * (sizeof(std::uint64_t) + sizeof(std::uint32_t)) +
           kRoomForEntries;
}

template <class Sample>
void TiledTiff::packLine(const Sample* levels, long planeStride, int count, std::uint8_t* line) const {
    if (sampleBits_ == 1) {
        for (int column = 0; column < count; ++column) {
            line[column / 8] |= static_cast<unsigned>(levels[column]) << (7U - column % 8U);
        }
    } else if (planes_ == 1) {
        std::memcpy(line, levels, count * sizeof(Sample));
    } else {
        const Sample factor = bits_ == Bits::One ? 255 : 1;
        for (long column = 0; column < count; ++column) {
            for (int plane = 0; plane < planes_; ++plane, line += sizeof(Sample)) {
                const Sample sample = levels[plane * planeStride + column] * factor;
                std::memcpy(line, &sample, sizeof(Sample));
            }
        }
    }
}

template <class Sample>
void TiledTiff::putSamples(const PartFile& file, const Window& window, const Sample* levels) const {
    const Size size = window.size;
    const std::size_t lineBytes = blockBytes() / block_.height;
    // Blocks side by side follow each other in the file.
    std::vector<std::uint8_t> band;
    for (long top = 0; top < size.height; top += block_.height) {
        band.assign(piecesOf(size.width, block_.width) * blockBytes(), 0);
        for (long row = top; row < std::min<long>(top + block_.height, size.height); ++row) {
            for (int left = 0; left < size.width; left += block_.width) {
                packLine(levels + row * size.width + left, size.area(), std::min(block_.width, size.width - left),
                         &band[left / block_.width * blockBytes() + (row - top) * lineBytes]);
            }
        }
        file.writeAll(offsetOf((window.top + top) / block_.height * blocks_.width + window.left / block_.width), band);
    }
}

void TiledTiff::put(const PartFile& file, const Window& window, std::span<const std::byte> levels,
                    int firstPlane) const {
    const std::byte* first = &levels[firstPlane * window.size.area() * bytesPerLevel(bits_)];
    if (bits_ == Bits::Float) {
        putSamples(file, window, reinterpret_cast<const float*>(first));
    } else if (storageOf(bits_) == Bits::Sixteen) {
        putSamples(file, window, reinterpret_cast<const std::uint16_t*>(first));
    } else {
        putSamples(file, window, reinterpret_cast<const std::uint8_t*>(first));
    }
}

std::string TiledTiff::finish(const PartFile& file, const ImageTags& tags) const {
    const std::uint64_t count = blocks_.area();
    std::vector<std::uint64_t> offsets(count);
    for (long block = 0; block < blocks_.area(); ++block) {
        offsets[block] = offsetOf(block);
    }
    const std::size_t directoryAt = offsetOf(blocks_.area());
    const std::string directory = directoryOf(
        {{TIFFTAG_IMAGEWIDTH, length(size_.width)},
         {TIFFTAG_IMAGELENGTH, length(size_.height)},
         {TIFFTAG_BITSPERSAMPLE, shorts(sampleBits_, planes_)},
         {TIFFTAG_COMPRESSION, shorts(COMPRESSION_NONE)},
         {TIFFTAG_PHOTOMETRIC, shorts(planes_ == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK)},
         {TIFFTAG_IMAGEDESCRIPTION, {TIFF_ASCII, tags.parameters.size() + 1, tags.parameters + '\0'}},
         {TIFFTAG_SAMPLESPERPIXEL, shorts(planes_)},
         {TIFFTAG_XRESOLUTION, resolution(tags.pitch.x)},
         {TIFFTAG_YRESOLUTION, resolution(tags.pitch.y)},
         {TIFFTAG_PLANARCONFIG, shorts(PLANARCONFIG_CONTIG)},
         {TIFFTAG_RESOLUTIONUNIT, shorts(RESUNIT_CENTIMETER)},
         {TIFFTAG_TILEWIDTH, length(block_.width)},
         {TIFFTAG_TILELENGTH, length(block_.height)},
         {TIFFTAG_TILEOFFSETS, {TIFF_LONG8, count, bytesOf(offsets)}},
         {TIFFTAG_TILEBYTECOUNTS, {TIFF_LONG, count, bytesOf(std::vector<std::uint32_t>(count, blockBytes()))}},
         {TIFFTAG_SAMPLEFORMAT, shorts(bits_ == Bits::Float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT, planes_)}},
        directoryAt);
    file.writeAll(directoryAt, directory);
    file.resize(directoryAt + directory.size());
    return bytesOf<std::uint16_t>({TIFF_LITTLEENDIAN, TIFF_VERSION_BIG, sizeof(std::uint64_t), 0}) +
           bytesOf<std::uint64_t>({directoryAt});
}

} // namespace zoneplate
