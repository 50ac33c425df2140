#pragma once

#include "zoneplate/cloud/model.hpp"
#include "zoneplate/cloud/ply_header.hpp"

// Private: the parts of the PLY reader.
namespace zoneplate::ply {

/// The values of each property: one, or those of a list.
using Record = std::vector<std::vector<double>>;
/// May throw Error, which becomes a FileError that names the place.
using RecordVisit = std::function<void(const Record&)>;

/// Where each element begins in the file.
using Offsets = std::vector<std::size_t>;

/// These read the vertices, and check that the other elements are all there.
Offsets readAscii(const InputFile& file, const Header& header, VertexSink& sink, const Control& control);
Offsets readBinary(const InputFile& file, const Header& header, VertexSink& sink, const Control& control);

/// The elements other than the vertices, once those have been read.
struct Body {
    const InputFile& file;
    const Header& header;
    const Control& control;
    Offsets offsets;

    /// Null if the header declares none.
    [[nodiscard]] const Element* find(std::string_view name) const;
    void visit(const Element& element, const RecordVisit& use) const;
};

void visitAscii(const Body& body, const Element& element, std::size_t offset, const RecordVisit& use);
void visitBinary(const Body& body, const Element& element, std::size_t offset, const RecordVisit& use);

/// From the elements `face` and `tristrips`. `texturePoints` is empty, or has one for each vertex.
Surface readSurface(const Body& body, const std::vector<Vec2>& texturePoints);

/// For the compressed splats of SuperSplat: properties under which a sink collects the packed words as x and y.
/// Nothing for other files.
std::optional<std::vector<Property>> packedSplatProperties(const Header& header);
/// Turns those words into positions and colours.
void unpackSplats(const Body& body, PointCloud& cloud);

} // namespace zoneplate::ply
