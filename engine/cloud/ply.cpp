#include "zoneplate/cloud/ply.hpp"

#include "zoneplate/cloud/readers.hpp"
#include "zoneplate/cloud/text_numbers.hpp"

namespace zoneplate {

const ply::Element* ply::Body::find(std::string_view name) const {
    const auto found = std::ranges::find(header.elements, name, &Element::name);
    return found == header.elements.end() || found->records() == 0 ? nullptr : &*found;
}

void ply::Body::visit(const Element& element, const RecordVisit& use) const {
    const std::size_t offset = offsets[&element - header.elements.data()];
    (header.format == Format::Ascii ? visitAscii : visitBinary)(*this, element, offset, use);
}

bool isPly(std::string_view start) {
    return firstKeyword(start) == "ply";
}

StoredModel readPly(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    const ply::Header header = ply::readHeader(file);
    checkCount(file, header.vertices().count, "vertices");
    const std::optional<std::vector<Property>> packed = ply::packedSplatProperties(header);
    VertexSink sink(file, packed.value_or(header.vertices().properties), header.vertices().count,
                    !header.textureFiles.empty());
    const auto readVertices = header.format == ply::Format::Ascii ? ply::readAscii : ply::readBinary;
    const Control quiet{control.stop};
    const ply::Body body{file, header, quiet, readVertices(file, header, sink, control)};

    StoredModel model{.vertices = sink.finish(), .surface = readSurface(body, sink.texturePoints())};
    model.verticesAreCloud = true;
    model.knownFinite = sink.isKnownFinite() && !packed;
    if (packed) {
        unpackSplats(body, model.vertices);
    }
    if (packed || sink.holdsSplats()) {
        model.up = UpAxis::MinusY; // Splats are trained in COLMAP's frame.
    }
    return model;
}

} // namespace zoneplate
