#include "zoneplate/cloud/records.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <bit>
#include <cstring>

namespace zoneplate {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kBlockBytes = 1 << 16;   // Read by one call, and decoded while it is in the cache.
constexpr std::size_t kBlocksPerStep = 1 << 9; // Between reports of progress.

/// Calls `use` with a function that reads a value of this type from a pointer.
template <class Use>
auto withLoader(ValueType type, bool swap, const Use& use) {
    const auto as = [&]<class Stored>(Stored /*type*/) {
        return use([swap](const char* source) {
            std::array<char, sizeof(Stored)> bytes{};
            std::memcpy(bytes.data(), source, bytes.size());
            if (swap) {
                std::ranges::reverse(bytes);
            }
            return static_cast<double>(std::bit_cast<Stored>(bytes));
        });
    };
    switch (type) {
    case ValueType::Int8:
        return as(std::int8_t{});
    case ValueType::UInt8:
        return as(std::uint8_t{});
    case ValueType::Int16:
        return as(std::int16_t{});
    case ValueType::UInt16:
        return as(std::uint16_t{});
    case ValueType::Int32:
        return as(std::int32_t{});
    case ValueType::UInt32:
        return as(std::uint32_t{});
    case ValueType::Int64:
        return as(std::int64_t{});
    case ValueType::UInt64:
        return as(std::uint64_t{});
    case ValueType::Float32:
        return as(float{});
    default:
        return as(double{});
    }
}

/// Decodes a property at a time, which keeps the choice of type out of the inner loop.
void readBlock(const InputFile& file, const RecordLayout& layout, VertexSink& sink, std::size_t first,
               std::span<VertexSink::Vertex> vertices, std::span<char> bytes) {
    const auto fetch = [&](std::size_t offset, std::size_t stride) {
        file.read(offset + first * stride, std::as_writable_bytes(bytes.first(vertices.size() * stride)));
    };
    const std::size_t recordSize = leastRecordSize(sink.properties());
    if (!layout.byProperty) {
        fetch(layout.offset, recordSize);
    }
    std::size_t before = 0;
    for (std::size_t index = 0; index < sink.roles().size(); ++index) {
        const std::size_t size = sizeOf(sink.properties()[index].type) * sink.properties()[index].repeats;
        if (const VertexSink::Role role = sink.roles()[index]; role != VertexSink::Unused) {
            if (layout.byProperty) {
                fetch(layout.offset + before * sink.count(), size);
            }
            const char* const column = bytes.data() + (layout.byProperty ? 0 : before);
            const std::size_t stride = layout.byProperty ? size : recordSize;
            withLoader(sink.typeToLoad(index), layout.bigEndian, [&](const auto& loadFrom) {
                for (std::size_t i = 0; i < vertices.size(); ++i) {
                    vertices[i][role] = loadFrom(column + i * stride);
                }
            });
        }
        before += size;
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        sink.store(first + i, vertices[i]);
    }
}

} // namespace

std::size_t sizeOf(ValueType type) {
    static constexpr std::array<std::size_t, 10> kSizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return kSizes.at(static_cast<std::size_t>(type));
}

std::optional<ValueType> valueTypeOf(char kind, std::size_t size) {
    constexpr std::string_view kKinds = "iuiuiuiuff";
    for (std::size_t index = 0; index < kKinds.size(); ++index) {
        if (const auto type = static_cast<ValueType>(index); kKinds[index] == kind && sizeOf(type) == size) {
            return type;
        }
    }
    return std::nullopt;
}

double loadValue(const char* source, ValueType type, bool bigEndian) {
    return withLoader(type, bigEndian, [&](const auto& loadFrom) { return loadFrom(source); });
}

std::size_t leastRecordSize(std::span<const Property> properties) {
    std::size_t size = 0;
    for (const Property& property : properties) {
        size += sizeOf(property.lengthType.value_or(property.type)) * property.repeats;
    }
    return size;
}

void readRecords(const InputFile& file, const RecordLayout& layout, VertexSink& sink, const Control& control) {
    const std::size_t count = sink.count();
    const std::size_t recordSize = leastRecordSize(sink.properties());
    file.require(layout.offset, count, recordSize, "points");
    sink.allocate();
    const std::size_t block = std::min(kBlockBytes / recordSize + 1, count);
    for (std::size_t first = 0; first < count; first += block * kBlocksPerStep) {
        control.advance(static_cast<double>(first) / static_cast<double>(count));
        const std::size_t last = std::min(count, first + block * kBlocksPerStep);
        tbb::parallel_for(tbb::blocked_range(first, last, block), [&](const auto& range) {
            std::vector<char> bytes(block * recordSize);
            std::vector<VertexSink::Vertex> vertices(block);
            for (std::size_t start = range.begin(); start < range.end(); start += block) {
                readBlock(file, layout, sink, start, std::span(vertices).first(std::min(block, range.end() - start)),
                          bytes);
            }
        });
    }
}

} // namespace zoneplate
