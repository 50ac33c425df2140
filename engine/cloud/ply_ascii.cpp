#include "zoneplate/cloud/ply.hpp"

#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"

#include <fmt/core.h>

namespace zoneplate::ply {

Offsets readAscii(const InputFile& file, const Header& header, VertexSink& sink, const Control& control) {
    std::vector<std::size_t> firstLines;
    std::size_t declared = 0;
    for (const Element& element : header.elements) {
        // A value takes at least a digit and a blank, and the header's last byte can stand in for the last blank.
        file.require(header.dataOffset - 1, element.count, 2 * element.properties.size(), element.name + " lines");
        firstLines.push_back(declared);
        declared += element.records();
    }
    sink.allocate();

    Offsets offsets(firstLines.size());
    const std::size_t firstVertex = firstLines[header.vertexElement];
    const bool endsWithVertices = header.endsWithVertices();
    std::size_t lines = visitLinesInParallel(file, header.dataOffset, control, [&](const Line& line) {
        if (line.index >= firstVertex && line.index < firstVertex + sink.count()) {
            sink.storeText(line.index - firstVertex, line.text);
        } else if (line.index >= firstVertex && endsWithVertices) {
            throw Error(fmt::format("more lines follow the {} vertices that the header declares", sink.count()));
        } else if (const auto first = std::ranges::upper_bound(firstLines, line.index) - 1; *first == line.index) {
            offsets[first - firstLines.begin()] = line.offset;
        }
    });
    for (const Element& element : header.elements) {
        if (lines < element.records()) {
            file.failAtLineOf(file.size(), fmt::format("the file is cut off: it should hold {} {} lines, but has {}",
                                                       element.count, element.name, lines));
        }
        lines -= element.records();
    }
    return offsets;
}

void visitAscii(const Body& body, const Element& element, std::size_t offset, const RecordVisit& use) {
    Record record(element.properties.size());
    visitLines(body.file, offset, body.control, [&](const Line& line) {
        std::string_view text = line.text;
        for (std::size_t index = 0; index < record.size(); ++index) {
            const double length = element.properties[index].lengthType ? takeNumber(text) : 1;
            for (record[index].clear(); static_cast<double>(record[index].size()) < length;) {
                record[index].push_back(takeNumber(text));
            }
        }
        use(record);
        return line.index + 1 < element.count;
    });
}

} // namespace zoneplate::ply
