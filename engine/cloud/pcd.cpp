#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/records.hpp"
#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/core.h>
#include <lzf.h>

#include <cmath>

namespace zoneplate {
namespace {

constexpr std::size_t kBestLzfRatio = 88; // Three bytes can stand for 264.
constexpr double kWidestCameraSlope = 2;  // A field of view of 127 degrees.

struct Header {
    std::vector<Property> fields;
    std::vector<std::size_t> sizes;
    std::string kinds;
    std::size_t width = 0;
    std::size_t height = 1;
    std::optional<std::size_t> points;
    std::string encoding;
    std::size_t dataOffset = 0;

    void declare(std::string_view keyword, std::span<const std::string_view> values);
    void resolveTypes();
};

std::size_t countIn(std::string_view word) {
    const std::uint64_t count = parseWholeNumber(word);
    if (count > kMostPoints) {
        throw Error(fmt::format("{} is more than the limit of {}", count, kMostPoints));
    }
    return count;
}

void Header::declare(std::string_view keyword, std::span<const std::string_view> values) {
    const bool forEachField = keyword == "size" || keyword == "type" || keyword == "count";
    if (values.empty() || (forEachField && values.size() != fields.size())) {
        throw Error(inQuotes(keyword) + (forEachField ? " needs a value for each field" : " has no value"));
    }
    if (keyword == "fields" || keyword == "columns") {
        fields.resize(values.size());
        std::ranges::transform(values, fields.begin(), [](auto name) { return Property{std::string(name)}; });
        sizes.assign(values.size(), 4);
        kinds.assign(values.size(), 'f');
    } else if (keyword == "size") {
        std::ranges::transform(values, sizes.begin(), countIn);
    } else if (keyword == "type") {
        std::ranges::transform(values, kinds.begin(), [](std::string_view kind) { return kind.front(); });
    } else if (keyword == "count") {
        for (std::size_t index = 0; index < values.size(); ++index) {
            fields[index].repeats = std::max<std::size_t>(1, countIn(values[index]));
        }
    } else if (keyword == "width") {
        width = countIn(values[0]);
    } else if (keyword == "height") {
        height = countIn(values[0]);
    } else if (keyword == "points") {
        points = countIn(values[0]);
    } else if (keyword == "data") {
        encoding = values[0];
        resolveTypes();
    } else if (keyword != "version" && keyword != "viewpoint") {
        throw Error(inQuotes(keyword) + " does not belong in a PCD header");
    }
}

void Header::resolveTypes() {
    if (encoding != "ascii" && encoding != "binary" && encoding != "binary_compressed") {
        throw Error("the data must be ascii, binary or binary_compressed");
    }
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const std::optional<ValueType> type = valueTypeOf(kinds[index], sizes[index]);
        if (!type) {
            throw Error(fmt::format("the field {} has an unknown type or size", inQuotes(fields[index].name)));
        }
        fields[index].type = *type;
    }
}

Header readHeader(const InputFile& file) {
    Header header;
    visitLines(file, 0, {}, [&](const Line& line) {
        if (line.offset > kLongestHeader) {
            throw Error("the header is longer than the limit of " + describeBytes(kLongestHeader));
        }
        const std::string text = lowerCase(line.text);
        if (const std::vector<std::string_view> words = wordsOf(text); !text.starts_with('#')) {
            header.declare(words[0], std::span(words).subspan(1));
        }
        header.dataOffset = line.offset + line.text.size();
        return header.encoding.empty();
    });
    if (header.encoding.empty()) {
        file.failAtLineOf(file.size(), "the file is cut off before the DATA line");
    }
    header.dataOffset += file.bytes(header.dataOffset, 2) == "\r\n" ? 2 : 1;
    return header;
}

void readAscii(const InputFile& file, std::size_t offset, VertexSink& sink, const Control& control) {
    file.require(offset - 1, sink.count(), 2 * sink.properties().size(), "lines of points");
    sink.allocate();
    const std::size_t lines = visitLinesInParallel(file, offset, control, [&](const Line& line) {
        if (line.index >= sink.count()) {
            throw Error(fmt::format("more lines follow the {} points that the header declares", sink.count()));
        }
        sink.storeText(line.index, line.text);
    });
    if (lines < sink.count()) {
        file.failAtLineOf(
            file.size(), fmt::format("the file is cut off: it should hold {} points, but has {}", sink.count(), lines));
    }
}

std::string decompress(const InputFile& file, std::size_t offset, const VertexSink& sink) {
    const auto [packedSize, size] = file.readValue<std::array<std::uint32_t, 2>>(offset);
    const std::size_t start = offset + 2 * sizeof(std::uint32_t);
    file.require(start, packedSize, 1, "bytes of compressed points");
    if (size / leastRecordSize(sink.properties()) != sink.count() || size / kBestLzfRatio > packedSize) {
        file.failAtByte(offset, fmt::format("the compressed data does not hold the {} points that the header declares",
                                            sink.count()));
    }
    std::string values(size, '\0');
    if (packedSize == 0 ||
        lzf_decompress(file.bytes(start, packedSize).data(), packedSize, values.data(), size) != size) {
        file.failAtByte(start, "the compressed data is corrupt");
    }
    return values;
}

/// A depth camera looks along +z, with y down.
bool seenByCamera(const std::vector<Vec3>& positions) {
    return std::ranges::none_of(positions, [](const Vec3& point) {
        return std::max(std::abs(point.x), std::abs(point.y)) > kWidestCameraSlope * point.z;
    });
}

} // namespace

bool isPcd(std::string_view start) {
    const std::string keyword = firstKeyword(start);
    return (keyword == "version" || keyword == "fields" || keyword == "columns") &&
           (start.starts_with("# .PCD") || lowerCase(start).find("points ") != std::string::npos);
}

StoredModel readPcd(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    const Header header = readHeader(file);
    const std::size_t count = header.points.value_or(header.width * header.height);
    checkCount(file, count, "points");
    VertexSink sink(file, header.fields, count);
    if (header.encoding == "ascii") {
        readAscii(file, header.dataOffset, sink, control);
    } else if (header.encoding == "binary") {
        readRecords(file, {.offset = header.dataOffset}, sink, control);
    } else if (count > 0) {
        readRecords(InputFile(file.path(), decompress(file, header.dataOffset, sink)), {.byProperty = true}, sink,
                    control);
    }
    StoredModel model{.vertices = sink.finish()};
    const auto named = [&](std::string_view name) {
        return std::ranges::count(header.fields, name, &Property::name) > 0;
    };
    if (seenByCamera(model.vertices.positions)) {
        model.up = UpAxis::MinusY;
    } else if (named("ring") || named("intensity")) {
        model.up = UpAxis::Z; // A laser scanner.
    }
    return model;
}

} // namespace zoneplate
