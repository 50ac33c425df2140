#include "zoneplate/cloud/text_lines.hpp"

#include "zoneplate/cloud/quick_number.hpp"
#include "zoneplate/cloud/text_numbers.hpp"

#include <tbb/parallel_for.h>

#include <memory>

namespace zoneplate {
namespace {

constexpr std::size_t kWindowBytes = 1 << 23; // In memory at once, and so also the longest line.
constexpr std::size_t kPieceBytes = 1 << 16;  // For one task.

/// Calls `visit` with each line, until it returns false; and tells whether it got to the end.
template <class Visit>
bool forEachLine(std::string_view text, const Visit& visit) {
    // Each kind of line end is looked for once, so that text without it is not searched again for every line.
    const char* nextFeed = text.data();
    const char* nextReturn = text.data();
    const auto advance = [&](const char*& next, char letter) {
        if (next <= text.data()) {
            next = text.data() + std::min(text.find(letter), text.size());
        }
        return next;
    };
    for (skipBlanks(text); !text.empty(); skipBlanks(text)) {
        const std::string_view line(text.data(), std::min(advance(nextFeed, '\n'), advance(nextReturn, '\r')));
        if (!visit(line)) {
            return false;
        }
        text.remove_prefix(line.size());
    }
    return true;
}

/// Calls visit(text, offset) with whole lines, until it returns false.
template <class Visit>
void forEachWindow(const InputFile& file, std::size_t offset, const Control& control, const Visit& visit) {
    offset = std::max(offset, markLength(file.bytes(0, 3)));
    const std::size_t room = std::min(kWindowBytes, file.size());
    const auto window = std::make_unique_for_overwrite<char[]>(room + kQuickNumberSlack);
    while (offset < file.size()) {
        control.advance(static_cast<double>(offset) / static_cast<double>(file.size()));
        std::string_view text(window.get(), std::min(room, file.size() - offset));
        file.read(offset, std::as_writable_bytes(std::span(window.get(), text.size())));
        std::fill_n(&window[text.size()], kQuickNumberSlack, '\n');
        if (offset + text.size() < file.size()) {
            text = text.substr(0, text.find_last_of("\r\n") + 1);
        }
        if (text.empty()) {
            file.failAtLineOf(offset, "the line is longer than the limit of 8 MiB");
        }
        if (!visit(text, offset)) {
            return;
        }
        offset += text.size();
    }
}

/// Counts without branches, so that the loop is vectorised, unless some line begins with a blank.
std::size_t countLines(std::string_view text) {
    constexpr std::size_t kRun = 224; // A byte can count this far.
    const auto ends = [](char letter) {
        return static_cast<std::uint8_t>((letter == '\n' ? 1 : 0) | (letter == '\r' ? 1 : 0));
    };
    skipBlanks(text);
    std::size_t lines = text.empty() ? 0 : 1;
    std::uint8_t indented = 0;
    for (std::size_t first = 1; first < text.size(); first += kRun) {
        const std::size_t last = std::min(first + kRun, text.size());
        std::uint8_t found = 0;
        for (const char* letter = text.data() + first; letter != text.data() + last; ++letter) {
            const std::uint8_t begins = ends(letter[-1]) & ~ends(*letter);
            found += begins;
            indented |= begins & (isBlank(*letter) ? 1 : 0);
        }
        lines += found;
    }
    if (indented != 0) {
        lines = 0;
        forEachLine(text, [&](std::string_view) { return ++lines > 0; });
    }
    return lines;
}

/// Whole lines, for one task.
struct Piece {
    std::string_view text;
    std::size_t lines = 0;
    Line line; ///< The first, and then the one that is being visited.
    std::string fault;
};

std::vector<Piece> cutIntoPieces(std::string_view text) {
    std::vector<Piece> pieces;
    while (!text.empty()) {
        pieces.push_back({text.substr(0, text.find_first_of("\r\n", kPieceBytes))});
        text.remove_prefix(pieces.back().text.size());
    }
    tbb::parallel_for(std::size_t{0}, pieces.size(),
                      [&](std::size_t i) { pieces[i].lines = countLines(pieces[i].text); });
    return pieces;
}

void visitPiece(Piece& piece, const LineVisit& visit) {
    Line line = piece.line;
    try {
        forEachLine(piece.text, [&](std::string_view text) {
            line.text = text;
            line.offset = piece.line.offset + (text.data() - piece.text.data());
            visit(line);
            return ++line.index > 0;
        });
    } catch (const Error& error) {
        piece.line = line;
        piece.fault = error.what();
    }
}

} // namespace

std::size_t visitLinesInParallel(const InputFile& file, std::size_t offset, const Control& control,
                                 const LineVisit& visit) {
    std::size_t lines = 0;
    forEachWindow(file, offset, control, [&](std::string_view text, std::size_t start) {
        std::vector<Piece> pieces = cutIntoPieces(text);
        for (Piece& piece : pieces) {
            piece.line = {.index = lines, .offset = start + (piece.text.data() - text.data())};
            lines += piece.lines;
        }
        if (visit) {
            tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) { visitPiece(pieces[i], visit); });
        }
        for (const Piece& piece : pieces) {
            if (!piece.fault.empty()) {
                file.failAtLineOf(piece.line.offset, piece.fault);
            }
        }
        return true;
    });
    return lines;
}

void visitLines(const InputFile& file, std::size_t offset, const Control& control,
                const std::function<bool(const Line&)>& visit) {
    std::size_t index = 0;
    forEachWindow(file, offset, control, [&](std::string_view text, std::size_t start) {
        return forEachLine(text, [&](std::string_view words) {
            const Line line{words, index++, start + (words.data() - text.data())};
            try {
                return visit(line);
            } catch (const Cancelled&) {
                throw;
            } catch (const Error& error) {
                file.failAtLineOf(line.offset, error.what());
            }
        });
    });
}

} // namespace zoneplate
