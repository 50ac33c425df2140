#include "zoneplate/cloud/ply.hpp"

#include "zoneplate/core/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <cmath>

namespace zoneplate::ply {
namespace {

constexpr std::size_t kWindowBytes = 1 << 23; // In memory at once, and so also the longest line.
constexpr std::size_t kPieceBytes = 1 << 16;  // For one task.

/// Control characters count too: DOS ends a file with one.
bool isBlank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

void skipBlanks(std::string_view& text) {
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
}

/// Calls `visit` with each line that is not blank, from its first word on.
template <class Visit>
void forEachRecord(std::string_view text, char lineEnd, const Visit& visit) {
    for (skipBlanks(text); !text.empty(); skipBlanks(text)) {
        const std::string_view line = text.substr(0, text.find(lineEnd));
        visit(line);
        text.remove_prefix(line.size());
    }
}

/// For the forms that are rare enough to be kept off the fast path.
double parseUnusualNumber(std::string_view word) {
    if (word.find(".#") != std::string_view::npos) {
        return std::nan(""); // 1.#QNAN, -1.#IND and 1.#INF, from Microsoft's printf.
    }
    // Blanks part the values, so a comma can only be a decimal mark.
    const fast_float::parse_options options(fast_float::chars_format::general,
                                            word.find(',') == std::string_view::npos ? '.' : ',');
    double value = 0;
    const auto result =
        fast_float::from_chars_advanced(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), value, options);
    if (result.ec == std::errc::invalid_argument || result.ptr != word.end()) {
        throw Error(inQuotes(word) + " is not a number");
    }
    return value;
}

/// Takes the number that the line begins with, and the blanks after it.
double takeNumber(std::string_view& line) {
    double value = 0;
    const char* end = fast_float::from_chars(line.begin(), line.end(), value).ptr;
    if (end != line.end() && !isBlank(*end)) {
        end = std::find_if(end, line.end(), isBlank);
        value = parseUnusualNumber({line.begin(), end});
    }
    line = {end, line.end()};
    skipBlanks(line);
    return value;
}

Vertex parseVertex(std::string_view line, const std::vector<Property>& properties, const std::vector<Role>& roles) {
    Vertex vertex{};
    for (std::size_t index = 0; index < roles.size(); ++index) {
        const auto next = [&] {
            if (line.empty()) {
                throw Error("the vertex is cut off: it has no value for " + inQuotes(properties[index].name));
            }
            return takeNumber(line);
        };
        vertex[roles[index]] = next();
        for (long item = 0; properties[index].lengthType && static_cast<double>(item) < vertex[Unused]; ++item) {
            next();
        }
    }
    if (!line.empty()) {
        throw Error(fmt::format("the vertex has more values than the {} that the header declares", roles.size()));
    }
    return vertex;
}

/// Whole lines, for one task.
struct Piece {
    std::string_view text;
    std::size_t records = 0;
    std::size_t firstRecord = 0; ///< Counted over all elements.
    const char* faultAt = nullptr;
    std::string fault;
};

std::vector<Piece> cutIntoPieces(std::string_view text, char lineEnd) {
    std::vector<Piece> pieces;
    while (!text.empty()) {
        pieces.push_back({text.substr(0, text.find(lineEnd, kPieceBytes))});
        text.remove_prefix(pieces.back().text.size());
    }
    tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) {
        std::size_t records = 0;
        forEachRecord(pieces[i].text, lineEnd, [&](std::string_view) { ++records; });
        pieces[i].records = records;
    });
    return pieces;
}

void parsePiece(Piece& piece, char lineEnd, const Header& header, std::size_t firstVertex, VertexSink& sink) {
    const Element& vertices = header.vertices();
    const bool endsWithVertices = header.endsWithVertices();
    std::size_t record = piece.firstRecord;
    const char* at = nullptr;
    try {
        forEachRecord(piece.text, lineEnd, [&](std::string_view line) {
            at = line.data();
            if (record >= firstVertex && record < firstVertex + vertices.count) {
                sink.store(record - firstVertex, parseVertex(line, vertices.properties, sink.roles()));
            } else if (record >= firstVertex && endsWithVertices) {
                throw Error(fmt::format("more lines follow the {} vertices that the header declares", vertices.count));
            }
            ++record;
        });
    } catch (const Error& error) {
        piece.faultAt = at;
        piece.fault = error.what();
    }
}

char lineEndOf(std::string_view text) {
    skipBlanks(text);
    const std::size_t next = text.find_first_not_of('\r', text.find_first_of("\r\n"));
    return next != std::string_view::npos && text[next] == '\n' ? '\n' : '\r';
}

} // namespace

void readAscii(const InputFile& file, const Header& header, VertexSink& sink, const Control& control) {
    std::size_t firstVertex = 0;
    for (std::size_t index = 0; index <= header.vertexElement; ++index) {
        // A value takes at least a digit and a blank, and the header's last byte can stand in for the last blank.
        const Element& element = header.elements[index];
        file.require(header.dataOffset - 1, element.count, 2 * element.properties.size(), element.name + " lines");
        firstVertex += index < header.vertexElement ? element.records() : 0;
    }
    sink.allocate();

    std::vector<char> window(std::min(kWindowBytes, file.size()));
    std::size_t records = 0;
    for (std::size_t offset = header.dataOffset; offset < file.size();) {
        control.advance(static_cast<double>(offset) / static_cast<double>(file.size()));
        std::string_view text(window.data(), std::min(window.size(), file.size() - offset));
        file.read(offset, std::as_writable_bytes(std::span(window).first(text.size())));
        const char lineEnd = lineEndOf(text);
        if (offset + text.size() < file.size()) {
            text = text.substr(0, text.rfind(lineEnd) + 1);
        }
        if (text.empty()) {
            file.failAtLineOf(offset, "the line is longer than the limit of 8 MiB");
        }
        std::vector<Piece> pieces = cutIntoPieces(text, lineEnd);
        for (Piece& piece : pieces) {
            piece.firstRecord = records;
            records += piece.records;
        }
        tbb::parallel_for(std::size_t{0}, pieces.size(),
                          [&](std::size_t i) { parsePiece(pieces[i], lineEnd, header, firstVertex, sink); });
        for (const Piece& piece : pieces) {
            if (piece.faultAt != nullptr) {
                file.failAtLineOf(offset + (piece.faultAt - text.data()), piece.fault);
            }
        }
        offset += text.size();
    }

    for (const Element& element : header.elements) {
        if (records < element.records()) {
            file.failAtLineOf(file.size(), fmt::format("the file is cut off: it should hold {} {} lines, but has {}",
                                                       element.count, element.name, records));
        }
        records -= element.records();
    }
}

} // namespace zoneplate::ply
