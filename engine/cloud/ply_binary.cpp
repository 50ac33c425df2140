#include "zoneplate/cloud/ply.hpp"

#include <fmt/core.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <bit>
#include <cstring>

namespace zoneplate::ply {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kBlockBytes = 1 << 16;   // Read by one call, and decoded while it is in the cache.
constexpr std::size_t kBlocksPerStep = 1 << 9; // Between reports of progress.

/// Calls `use` with a function that reads a value of this type from a pointer.
template <class Use>
auto withLoader(Type type, bool swap, const Use& use) {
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
    case Type::Int8:
        return as(std::int8_t{});
    case Type::UInt8:
        return as(std::uint8_t{});
    case Type::Int16:
        return as(std::int16_t{});
    case Type::UInt16:
        return as(std::uint16_t{});
    case Type::Int32:
        return as(std::int32_t{});
    case Type::UInt32:
        return as(std::uint32_t{});
    case Type::Int64:
        return as(std::int64_t{});
    case Type::UInt64:
        return as(std::uint64_t{});
    case Type::Float32:
        return as(float{});
    default:
        return as(double{});
    }
}

/// Colours are bit patterns, whatever type the header gives them.
Type typeToLoad(Type declared, Role role) {
    if (role == PackedColour && sizeOf(declared) == 4) {
        return Type::UInt32;
    }
    return role >= Red && role <= Blue && declared == Type::Int8 ? Type::UInt8 : declared;
}

bool hasLists(const Element& element) {
    return std::ranges::any_of(element.properties, [](const Property& each) { return each.lengthType.has_value(); });
}

/// The size of a record whose lists are all empty.
std::size_t leastRecordSize(const Element& element) {
    std::size_t size = 0;
    for (const Property& property : element.properties) {
        size += sizeOf(property.lengthType.value_or(property.type));
    }
    return size;
}

class BinaryBody {
public:
    BinaryBody(const InputFile& file, const Header& header, const Control& control)
        : file_(file), header_(header), control_(control), swap_(header.format == Format::BigEndian) {}

    struct Layout {
        std::size_t vertices = 0;
        std::size_t end = 0;
    };

    /// Where things lie if the data begins at `offset`. Throws FileError if they do not fit in the file.
    Layout measure(std::size_t offset) {
        Layout layout;
        for (const Element& element : header_.elements) {
            if (&element == &header_.vertices()) {
                layout.vertices = offset;
            }
            file_.require(offset, element.count, leastRecordSize(element), element.name + " records");
            offset = hasLists(element) ? walk(element, offset, [](std::size_t, std::size_t, std::size_t) {})
                                       : offset + element.count * leastRecordSize(element);
        }
        layout.end = offset;
        return layout;
    }

    void readRecordsWithLists(std::size_t offset, VertexSink& sink) {
        Vertex vertex{};
        walk(header_.vertices(), offset, [&](std::size_t record, std::size_t property, std::size_t at) {
            const Role role = sink.roles()[property];
            vertex[role] = load(typeToLoad(header_.vertices().properties[property].type, role), at);
            sink.store(record, vertex);
        });
    }

    void readFixedRecords(std::size_t offset, VertexSink& sink) const {
        const std::size_t count = header_.vertices().count;
        const std::size_t stride = leastRecordSize(header_.vertices());
        const std::size_t block = kBlockBytes / stride + 1;
        for (std::size_t first = 0; first < count; first += block * kBlocksPerStep) {
            control_.advance(static_cast<double>(first) / static_cast<double>(count));
            const std::size_t last = std::min(count, first + block * kBlocksPerStep);
            tbb::parallel_for(tbb::blocked_range(first, last, block), [&](const auto& range) {
                std::vector<char> records(block * stride);
                std::vector<Vertex> vertices(block);
                for (std::size_t start = range.begin(); start < range.end(); start += block) {
                    const std::size_t size = std::min(block, range.end() - start);
                    file_.read(offset + start * stride,
                               std::as_writable_bytes(std::span(records).first(size * stride)));
                    decode(records.data(), stride, sink.roles(), std::span(vertices).first(size));
                    for (std::size_t i = 0; i < size; ++i) {
                        sink.store(start + i, vertices[i]);
                    }
                }
            });
        }
    }

private:
    /// A column at a time, which keeps the choice of type out of the inner loop.
    void decode(const char* column, std::size_t stride, const std::vector<Role>& roles,
                std::span<Vertex> vertices) const {
        for (std::size_t property = 0; property < roles.size(); ++property) {
            const Type type = header_.vertices().properties[property].type;
            if (const Role role = roles[property]; role != Unused) {
                withLoader(typeToLoad(type, role), swap_, [&](const auto& loadFrom) {
                    for (std::size_t i = 0; i < vertices.size(); ++i) {
                        vertices[i][role] = loadFrom(column + i * stride);
                    }
                });
            }
            column += sizeOf(type);
        }
    }

    /// Calls visit(record, property, offset) for every value outside a list, and returns where the element ends.
    template <class Visit>
    std::size_t walk(const Element& element, std::size_t offset, const Visit& visit) {
        for (std::size_t record = 0; record < element.count; ++record) {
            for (std::size_t index = 0; index < element.properties.size(); ++index) {
                const Property& property = element.properties[index];
                double length = 1;
                if (property.lengthType) {
                    length = load(*property.lengthType, offset);
                    offset += sizeOf(*property.lengthType);
                } else {
                    visit(record, index, offset);
                }
                const double end = static_cast<double>(offset) + length * static_cast<double>(sizeOf(property.type));
                if (!(length >= 0) || end > static_cast<double>(file_.size())) {
                    file_.failAtByte(offset, fmt::format("the file is cut off or corrupt in {} {} of {}", element.name,
                                                         record + 1, element.count));
                }
                offset = static_cast<std::size_t>(end);
            }
        }
        return offset;
    }

    double load(Type type, std::size_t offset) {
        if (offset < windowOffset_ || offset + sizeOf(type) > windowOffset_ + window_.size()) {
            Control{control_.stop}.advance(0);
            windowOffset_ = offset;
            window_ = file_.bytes(offset, kBlockBytes);
            if (window_.size() < sizeOf(type)) {
                file_.failAtByte(file_.size(), "the file is cut off");
            }
        }
        return withLoader(type, swap_,
                          [&](const auto& loadFrom) { return loadFrom(&window_[offset - windowOffset_]); });
    }

    const InputFile& file_;
    const Header& header_;
    const Control& control_;
    bool swap_;
    std::string window_;
    std::size_t windowOffset_ = 0;
};

bool fillsFile(BinaryBody& body, std::size_t offset, std::size_t fileSize) {
    try {
        return body.measure(offset).end == fileSize;
    } catch (const FileError&) {
        return false;
    }
}

} // namespace

void readBinary(const InputFile& file, const Header& header, VertexSink& sink, const Control& control) {
    BinaryBody body(file, header, control);
    const bool skipFirstByte = header.firstByteInDoubt && fillsFile(body, header.dataOffset + 1, file.size());
    const BinaryBody::Layout layout = body.measure(header.dataOffset + (skipFirstByte ? 1 : 0));
    if (header.endsWithVertices() && file.size() - layout.end >= leastRecordSize(header.vertices())) {
        file.failAtByte(layout.end, fmt::format("{} bytes follow the {} vertices that the header declares",
                                                file.size() - layout.end, header.vertices().count));
    }
    sink.allocate();
    if (hasLists(header.vertices())) {
        body.readRecordsWithLists(layout.vertices, sink);
    } else {
        body.readFixedRecords(layout.vertices, sink);
    }
}

} // namespace zoneplate::ply
