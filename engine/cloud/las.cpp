#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/records.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

// Offsets in the public header block.
constexpr std::size_t kMinorVersion = 25;
constexpr std::size_t kHeaderSize = 94;
constexpr std::size_t kDataOffset = 96;
constexpr std::size_t kPointFormat = 104;
constexpr std::size_t kRecordSize = 105;
constexpr std::size_t kShortCount = 107;
constexpr std::size_t kScale = 131;
constexpr std::size_t kOrigin = 155;
constexpr std::size_t kLongCount = 247; // From version 1.4 on.
constexpr std::size_t kLeastHeaderSize = 227;

constexpr unsigned kCompressedBits = 0xc0;
constexpr std::size_t kPositionBytes = 12;
constexpr std::size_t kColourBytes = 6;
/// Where the colour lies in a record of each point format, or 0.
constexpr std::array<std::size_t, 11> kColourOffsets{0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};

std::vector<Property> propertiesOf(const InputFile& file) {
    const unsigned format = file.readValue<std::uint8_t>(kPointFormat);
    if ((format & kCompressedBits) != 0) {
        file.fail("this is LAZ, which is compressed LAS and cannot be read; convert it with 'pdal translate in.laz "
                  "out.las' or 'laszip -i in.laz -o out.las', or save it as LAS from CloudCompare");
    }
    if (format >= kColourOffsets.size()) {
        file.failAtByte(kPointFormat, fmt::format("the point format {} is not one of 0 to 10", format));
    }
    const std::size_t colour = kColourOffsets.at(format);
    const std::size_t used = colour == 0 ? kPositionBytes : colour + kColourBytes;
    const std::size_t size = file.readValue<std::uint16_t>(kRecordSize);
    if (size < used) {
        file.failAtByte(kRecordSize, fmt::format("{} bytes are too few for a point of format {}", size, format));
    }
    std::vector<Property> properties{{"x", ValueType::Int32}, {"y", ValueType::Int32}, {"z", ValueType::Int32}};
    if (colour != 0) {
        properties.push_back({.type = ValueType::UInt8, .repeats = colour - kPositionBytes});
        for (const char* name : {"red", "green", "blue"}) {
            properties.push_back({name, ValueType::UInt16});
        }
    }
    properties.push_back({.type = ValueType::UInt8, .repeats = size - used});
    return properties;
}

std::size_t countOf(const InputFile& file) {
    const bool hasLongCount =
        file.readValue<std::uint8_t>(kMinorVersion) >= 4 && file.readValue<std::uint16_t>(kHeaderSize) > kLongCount;
    const std::size_t count = hasLongCount ? file.readValue<std::uint64_t>(kLongCount) : 0;
    return count > 0 ? count : file.readValue<std::uint32_t>(kShortCount);
}

} // namespace

StoredModel readLas(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    file.require(0, kLeastHeaderSize, 1, "bytes of header");
    VertexSink sink(file, propertiesOf(file), countOf(file));
    checkCount(file, sink.count(), "points");
    const std::size_t offset = file.readValue<std::uint32_t>(kDataOffset);
    const auto scale = file.readValue<Vec3>(kScale);
    const auto origin = file.readValue<Vec3>(kOrigin);
    if (offset < kLeastHeaderSize) {
        file.failAtByte(kDataOffset, "the points are said to begin inside the header");
    }
    readRecords(file, {.offset = offset}, sink, control);

    StoredModel model{.vertices = sink.finish(), .up = UpAxis::Z};
    for (Vec3& position : model.vertices.positions) {
        position = origin + Vec3{scale.x * position.x, scale.y * position.y, scale.z * position.z};
    }
    // Files of a format with colour often have none to put there.
    if (std::ranges::all_of(model.vertices.colours, [](const Colour& colour) { return colour == Colour{}; })) {
        model.vertices.colours = std::vector<Colour>();
    }
    return model;
}

} // namespace zoneplate
