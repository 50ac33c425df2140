#include "zoneplate/cloud/ply.hpp"

#include <fmt/core.h>

namespace zoneplate::ply {
namespace {

constexpr std::size_t kWindowBytes = 1 << 16;

bool hasLists(const Element& element) {
    return std::ranges::any_of(element.properties, [](const Property& each) { return each.lengthType.has_value(); });
}

/// Goes through records one by one, which is the only way where they hold lists.
class Walker {
public:
    Walker(const InputFile& file, const Header& header, const Control& control)
        : file_(file), header_(header), control_(control) {}

    /// Where the elements begin if the data begins at `offset`, and then where they end.
    /// Throws FileError if they do not fit in the file.
    Offsets measure(std::size_t offset) {
        Offsets offsets{offset};
        for (const Element& element : header_.elements) {
            const std::size_t size = leastRecordSize(element.properties);
            file_.require(offset, element.count, size, element.name + " records");
            offset = hasLists(element) ? walk(element, offset, [](auto...) {}) : offset + element.count * size;
            offsets.push_back(offset);
        }
        return offsets;
    }

    /// Calls visit(record, property, offset, length) for every value or list, and returns where the element ends.
    template <class Visit>
    std::size_t walk(const Element& element, std::size_t offset, const Visit& visit) {
        for (std::size_t record = 0; record < element.count; ++record) {
            for (std::size_t index = 0; index < element.properties.size(); ++index) {
                const Property& property = element.properties[index];
                double length = 1;
                if (property.lengthType) {
                    length = load(*property.lengthType, offset);
                    offset += sizeOf(*property.lengthType);
                }
                const double end = static_cast<double>(offset) + length * static_cast<double>(sizeOf(property.type));
                if (!(length >= 0) || end > static_cast<double>(file_.size())) {
                    file_.failAtByte(offset, fmt::format("the file is cut off or corrupt in {} {} of {}", element.name,
                                                         record + 1, element.count));
                }
                visit(record, index, offset, static_cast<std::size_t>(length));
                offset = static_cast<std::size_t>(end);
            }
        }
        return offset;
    }

    double load(ValueType type, std::size_t offset) {
        if (offset < windowOffset_ || offset + sizeOf(type) > windowOffset_ + window_.size()) {
            Control{control_.stop}.advance(0);
            windowOffset_ = offset;
            window_ = file_.bytes(offset, kWindowBytes);
            if (window_.size() < sizeOf(type)) {
                file_.failAtByte(file_.size(), "the file is cut off");
            }
        }
        return loadValue(&window_[offset - windowOffset_], type, header_.format == Format::BigEndian);
    }

private:
    const InputFile& file_;
    const Header& header_;
    const Control& control_;
    std::string window_;
    std::size_t windowOffset_ = 0;
};

bool fillsFile(Walker& walker, std::size_t offset, std::size_t fileSize) {
    try {
        return walker.measure(offset).back() == fileSize;
    } catch (const FileError&) {
        return false;
    }
}

} // namespace

Offsets readBinary(const InputFile& file, const Header& header, VertexSink& sink, const Control& control) {
    Walker walker(file, header, control);
    const bool skipFirstByte = header.firstByteInDoubt && fillsFile(walker, header.dataOffset + 1, file.size());
    Offsets offsets = walker.measure(header.dataOffset + (skipFirstByte ? 1 : 0));
    const std::size_t spare = file.size() - offsets.back();
    if (header.endsWithVertices() && spare >= leastRecordSize(sink.properties())) {
        file.failAtByte(offsets.back(),
                        fmt::format("{} bytes follow the {} vertices that the header declares", spare, sink.count()));
    }
    const std::size_t start = offsets[header.vertexElement];
    if (!hasLists(header.vertices())) {
        readRecords(file, {.offset = start, .bigEndian = header.format == Format::BigEndian}, sink, control);
        return offsets;
    }
    sink.allocate();
    VertexSink::Vertex vertex{};
    walker.walk(header.vertices(), start, [&](std::size_t record, std::size_t property, std::size_t at, std::size_t) {
        if (const VertexSink::Role role = sink.roles()[property]; role != VertexSink::Unused) {
            vertex[role] = walker.load(sink.typeToLoad(property), at);
            sink.store(record, vertex);
        }
    });
    return offsets;
}

void visitBinary(const Body& body, const Element& element, std::size_t offset, const RecordVisit& use) {
    Walker walker(body.file, body.header, body.control);
    Record record(element.properties.size());
    walker.walk(element, offset, [&](std::size_t, std::size_t property, std::size_t at, std::size_t length) {
        const ValueType type = element.properties[property].type;
        record[property].resize(length);
        for (std::size_t item = 0; item < length; ++item) {
            record[property][item] = walker.load(type, at + item * sizeOf(type));
        }
        try {
            if (property + 1 == record.size()) {
                use(record);
            }
        } catch (const Error& error) {
            body.file.failAtByte(at, error.what());
        }
    });
}

} // namespace zoneplate::ply
