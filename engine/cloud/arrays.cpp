#include "zoneplate/cloud/arrays.hpp"

#include "zoneplate/cloud/columns.hpp"
#include "zoneplate/cloud/picture.hpp"
#include "zoneplate/cloud/readers.hpp"
#include "zoneplate/core/npy_header.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/format.h>

namespace zoneplate {
namespace {

constexpr std::size_t kMostColumns = 64;
constexpr std::size_t kMostTransposed = 12; // Values of a point, where the shape leaves its axis in doubt.
constexpr std::size_t kFirstRows = 8;
constexpr std::size_t kSampledRows = 500;

/// From a descriptor such as "<f4".
ValueType typeOf(const InputFile& file, std::string_view descriptor) {
    const auto type = descriptor.size() == 3 ? valueTypeOf(descriptor[1], descriptor[2] - '0') : std::nullopt;
    if (!type) {
        file.fail(
            fmt::format("the array holds {} values, not integers or floats of up to 64 bits", inQuotes(descriptor)));
    }
    return *type;
}

/// An array as rows of values.
struct Table {
    std::vector<Property> columns;
    std::size_t rows = 1;
    RecordLayout layout;
};

/// A list such as [('x', '<f4'), ('y', '<f4')].
void addFields(const InputFile& file, std::string_view list, Table& table) {
    const std::vector<std::string_view> pieces = split(list, '\'');
    bool littleEndian = false;
    for (std::size_t name = 1; name + 3 < pieces.size(); name += 4) {
        littleEndian = littleEndian || pieces[name + 2].starts_with('<');
        table.layout.bigEndian = table.layout.bigEndian || pieces[name + 2].starts_with('>');
        if (!pieces[name + 3].starts_with(')') || (littleEndian && table.layout.bigEndian)) {
            file.fail(fmt::format("the field {} is not a single number like the others", inQuotes(pieces[name])));
        }
        table.columns.push_back({std::string(pieces[name]), typeOf(file, pieces[name + 2])});
    }
}

Table tableOf(const InputFile& file) {
    const NpyHeader header = readNpyHeader(file);
    std::vector<std::size_t> shape = header.shape;
    if (shape.size() > 2 && shape.front() == 1 &&
        (shape.size() > 3 || (shape[1] <= kMostTransposed && shape[2] > kMostColumns))) {
        shape.erase(shape.begin()); // A batch of one.
    }
    Table table{.layout = {header.dataOffset, header.descriptor.starts_with('>')}};
    if (header.descriptor.starts_with('[')) {
        addFields(file, header.descriptor, table);
    } else if (shape.size() == 2 || (shape.size() == 3 && shape[2] <= kMostColumns)) {
        const bool transposed =
            shape.size() == 2 && (shape[1] > kMostColumns || (shape[0] == 3 && shape[1] > kMostTransposed));
        const std::size_t width = transposed ? shape.front() : shape.back();
        shape.erase(transposed ? shape.begin() : shape.end() - 1);
        table.columns.assign(width <= kMostColumns ? width : 0, {.type = typeOf(file, header.descriptor)});
        table.layout.byProperty = header.fortranOrder != transposed;
    }
    if (table.columns.size() < 3) {
        file.fail(fmt::format("an array of shape ({}) is not a cloud, which has a row of x, y, z and perhaps more for "
                              "each point",
                              fmt::join(header.shape, ", ")));
    }
    for (const std::size_t length : shape) {
        checkCount(file, length, "points");
        checkCount(file, table.rows *= length, "points");
    }
    file.require(table.layout.offset, table.rows, leastRecordSize(table.columns), "points");
    return table;
}

TableSample sampleOf(const InputFile& file, const Table& table) {
    TableSample sample{.width = table.columns.size()};
    if (!table.columns.front().name.empty()) {
        std::ranges::transform(table.columns, std::back_inserter(sample.headings), &Property::name);
    }
    const std::size_t recordSize = leastRecordSize(table.columns);
    for (std::size_t row = 0; row < table.rows; row += row < kFirstRows ? 1 : table.rows / kSampledRows + 1) {
        std::vector<std::string>& cells = sample.rows.emplace_back();
        std::size_t before = 0;
        for (const Property& column : table.columns) {
            const std::size_t size = sizeOf(column.type);
            const std::size_t place =
                table.layout.byProperty ? before * table.rows + row * size : row * recordSize + before;
            const std::string bytes = file.bytes(table.layout.offset + place, size);
            cells.push_back(fmt::format("{:.9g}", loadValue(bytes.data(), column.type, table.layout.bigEndian)));
            before += size;
        }
    }
    return sample;
}

} // namespace

StoredModel readNpyCloud(const InputFile& file, const ReadOptions& options, const Control& control) {
    Table table = tableOf(file);
    StoredModel model;
    if (table.rows > 0) {
        const std::vector<Property> named = chooseColumns(file, sampleOf(file, table), options, model.notices);
        for (std::size_t index = 0; index < named.size(); ++index) {
            table.columns[index].name = named[index].name;
        }
        VertexSink sink(file, table.columns, table.rows);
        readRecords(file, table.layout, sink, control);
        model.vertices = sink.finish();
    }
    return model;
}

Planes<float> readNpyDepths(const InputFile& file) {
    const NpyHeader header = readNpyHeader(file);
    std::vector<std::size_t> shape = header.shape;
    // Networks give a batch of one image, or an image of one channel.
    while (shape.size() > 2 && (shape.front() == 1 || shape.back() == 1)) {
        shape.erase(shape.front() == 1 ? shape.begin() : shape.end() - 1);
    }
    const auto isLength = [](std::size_t length) { return length > 0 && length <= kMostPicturePixels; };
    if (shape.size() != 2 || !std::ranges::all_of(shape, isLength)) {
        file.fail(fmt::format("a depth map has the shape (H, W), not ({})", fmt::join(header.shape, ", ")));
    }
    Planes<float> depths{.size = {static_cast<int>(shape[1]), static_cast<int>(shape[0])}, .count = 1};
    checkPixels(file, depths.size);
    const ValueType type = typeOf(file, header.descriptor);
    const std::size_t count = depths.size.area();
    file.require(header.dataOffset, count, sizeOf(type), "values");
    const std::string bytes = file.bytes(header.dataOffset, count * sizeOf(type));
    depths.samples.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t pixel = header.fortranOrder ? index % shape[0] * shape[1] + index / shape[0] : index;
        depths.samples[pixel] =
            static_cast<float>(loadValue(&bytes[index * sizeOf(type)], type, header.descriptor.starts_with('>')));
    }
    return depths;
}

} // namespace zoneplate
