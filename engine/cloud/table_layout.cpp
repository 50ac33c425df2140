#include "zoneplate/cloud/table_layout.hpp"

#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>

namespace zoneplate {
namespace {

constexpr std::size_t kRowsForLayout = 100;
constexpr std::size_t kSampledPlaces = 16; // The first rows of a scan are often all alike.
constexpr std::size_t kSampledBytes = 4096;
constexpr std::size_t kMostColumns = 1000;
constexpr std::string_view kEmptyCells = " \t,;|\"";

using Cells = std::vector<std::string>;

/// Without the empty ones at the end.
Cells cellsOf(std::string_view line, char separator) {
    Cells cells;
    while (!line.empty() && cells.size() < kMostColumns) {
        cells.emplace_back(takeCell(line, separator));
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

std::size_t numbersAmong(const Cells& cells) {
    return std::ranges::count_if(cells, [](const std::string& cell) { return numberIn(cell).has_value(); });
}

/// The one that gives the most numbers, or 0 if none gives three. Tabs may also be blanks that line up the columns.
char separatorOf(std::string_view line) {
    char best = 0;
    std::size_t most = 2;
    for (const char separator : {';', ',', '|', '\t', ' '}) {
        const std::size_t numbers = numbersAmong(cellsOf(line, separator));
        if (numbers > most && (separator != '\t' || trimmed(line).find("\t\t") == std::string_view::npos)) {
            best = separator;
            most = numbers;
        }
    }
    return best;
}

struct HeadLine {
    std::string text;
    std::size_t offset = 0;
    char separator = 0;
};

/// As a program prints a tuple or a list. The brackets would hide the first and the last value, and shift the others.
bool isBracketedRow(std::string_view line) {
    const std::size_t start = line.find_first_not_of("([{");
    const std::size_t end = line.find_last_not_of(")]}, \t");
    return start > 0 && end != std::string_view::npos && start < end &&
           line.find_first_of(")]}", start) != std::string_view::npos && line.find_first_of(")]}", start) > end &&
           separatorOf(trimmed(line.substr(start, end + 1 - start))) != 0;
}

std::vector<HeadLine> readHead(const InputFile& file) {
    std::vector<HeadLine> lines;
    std::size_t rows = 0;
    visitLines(file, 0, {}, [&](const Line& line) {
        lines.push_back({std::string(line.text), line.offset, isFiller(line.text) ? '\0' : separatorOf(line.text)});
        rows += lines.back().separator == 0 ? 0 : 1;
        return rows < kRowsForLayout && line.offset < kLongestHeader;
    });
    // A few may be a preamble, such as a scanner's pose.
    const auto bracketed = [](const HeadLine& line) { return isBracketedRow(line.text); };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(lines, bracketed)) > rows) {
        file.failAtLineOf(std::ranges::find_if(lines, bracketed)->offset,
                          "the rows are in brackets; save the values without them");
    }
    if (rows == 0) {
        const std::string start = lines.empty() ? "" : lines.front().text.substr(0, 24);
        file.fail("this is not a point cloud, a mesh or a picture in a known format, and has no rows of x, y and z: it "
                  "begins with " +
                  inQuotes(start));
    }
    return lines;
}

/// The first row of the most common shape; of equally common shapes, the one that comes last.
const HeadLine& typicalRow(const std::vector<HeadLine>& lines) {
    std::map<std::pair<char, std::size_t>, std::pair<std::size_t, const HeadLine*>> shapes;
    for (const HeadLine& line : lines) {
        if (line.separator != 0) {
            ++shapes.try_emplace({line.separator, cellsOf(line.text, line.separator).size()}, 0, &line)
                  .first->second.first;
        }
    }
    return *std::ranges::max_element(shapes, {}, [](const auto& shape) { return shape.second; })->second.second;
}

/// A damaged row counts too, so that it is reported and does not pass for a title.
bool isRow(const Cells& cells, const Cells& typical) {
    std::size_t numbers = 0;
    std::size_t misfits = 0;
    for (std::size_t column = 0; column < std::min(cells.size(), typical.size()); ++column) {
        if (numberIn(typical[column]) && !cells[column].empty()) {
            ++(numberIn(cells[column]) ? numbers : misfits);
        }
    }
    return numbers >= 2 && misfits <= 1 && (misfits == 0 || cells.size() == typical.size());
}

/// Prefers the line that names x, y and z, which a line of units may follow.
void findHeadings(std::span<const HeadLine> preamble, TableLayout& layout) {
    TableSample& sample = layout.sample;
    for (const HeadLine& line : preamble) {
        std::string_view text = line.text;
        text.remove_prefix(std::min(text.find_first_not_of("#/% "), text.size()));
        layout.colmap = layout.colmap || lowerCase(text).starts_with("point3d_id");
        layout.declaredRows = countOn(line.text) ? countOn(line.text) : layout.declaredRows;
        for (const char separator : {layout.separator, ',', ';', '\t', ' '}) {
            Cells cells = cellsOf(text, separator);
            std::erase_if(cells, [](const std::string& cell) { return cell.find_first_of("([") == 0; }); // Units.
            const auto has = [&](const char* name) { return std::ranges::count(cells, name, meaningOf) > 0; };
            const bool telling = has("x") && has("y") && has("z");
            if (telling && cells.size() > sample.width && separator == layout.separator && separator != ' ') {
                layout.mostCells = sample.width = cells.size(); // The last columns are empty in most rows.
            }
            if (cells.size() == sample.width && (telling || (sample.headings.empty() && !isFiller(line.text)))) {
                sample.headings = std::move(cells);
                layout.headerLine = line.text;
                break;
            }
        }
    }
}

void addRow(std::string_view line, TableLayout& layout) {
    if (Cells cells = cellsOf(line, layout.separator); !isFiller(line) && numbersAmong(cells) >= 3) {
        cells.resize(layout.sample.width);
        for (const std::string& cell : cells) {
            if (numberIn(cell)) {
                layout.pointsAreDecimal = layout.pointsAreDecimal || cell.find('.') != std::string::npos;
                layout.commasAreDecimal = layout.commasAreDecimal || cell.find(',') != std::string::npos;
            }
        }
        layout.sample.rows.push_back(std::move(cells));
    }
}

void sampleRest(const InputFile& file, std::size_t from, TableLayout& layout) {
    const std::size_t step = std::max(kSampledBytes, (file.size() - from) / kSampledPlaces);
    for (std::size_t offset = from; offset < file.size(); offset += step) {
        std::string text = file.bytes(offset, kSampledBytes);
        std::ranges::replace(text, '\r', '\n');
        const std::vector<std::string_view> lines = split(text, '\n');
        for (std::size_t index = 1; index + 1 < lines.size(); ++index) {
            addRow(lines[index], layout);
        }
    }
}

} // namespace

std::string_view takeCell(std::string_view& line, char separator) {
    const auto separates = [separator](char letter) {
        return separator == ' ' ? isBlank(letter) : letter == separator;
    };
    bool quoted = false;
    const auto* const end = std::ranges::find_if(line, [&](char letter) {
        quoted = quoted != (letter == '"');
        return !quoted && separates(letter);
    });
    std::string_view cell(line.begin(), end);
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    while (!line.empty() && isBlank(line.front()) && (separator != '\t' || line.front() != '\t')) {
        line.remove_prefix(1);
    }
    const auto padding = [](char letter) { return isBlank(letter) || letter == '"'; };
    while (!cell.empty() && padding(cell.back())) {
        cell.remove_suffix(1);
    }
    return {std::ranges::find_if_not(cell, padding), cell.end()};
}

bool isFiller(std::string_view line) {
    return line.starts_with('#') || line.starts_with("//") || line.starts_with('%') ||
           line.find_first_not_of(kEmptyCells) == std::string_view::npos;
}

std::optional<std::size_t> countOn(std::string_view line) {
    line = line.substr(0, line.find_last_not_of(kEmptyCells) + 1);
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(line.begin(), line.end(), count);
    return error == std::errc() && end == line.end() ? std::optional<std::size_t>(count) : std::nullopt;
}

TableLayout findTableLayout(const InputFile& file) {
    const std::vector<HeadLine> lines = readHead(file);
    const HeadLine& typical = typicalRow(lines);
    const Cells typicalCells = cellsOf(typical.text, typical.separator);
    if (typicalCells.size() == kMostColumns) {
        file.failAtLineOf(
            typical.offset,
            fmt::format("a table must have fewer than {} columns, and a row for each point", kMostColumns));
    }
    TableLayout layout{
        .separator = typical.separator, .leastCells = typicalCells.size(), .mostCells = typicalCells.size()};
    layout.sample.width = typicalCells.size();
    if (numbersAmong(typicalCells) < typicalCells.size() && !numberIn(typicalCells.back())) {
        layout.mostCells = kMostColumns; // A description at the end may hold separators.
    }
    const auto first = std::ranges::find_if(lines, [&](const HeadLine& line) {
        return !isFiller(line.text) && isRow(cellsOf(line.text, layout.separator), typicalCells);
    });
    layout.dataOffset = first->offset;
    findHeadings({lines.begin(), first}, layout);
    if (layout.colmap || lowerCase(file.path().filename().string()) == "points3d.txt") {
        // Each row ends in a list of the images that saw the point.
        layout.colmap = typicalCells.size() >= 8 && layout.sample.headings.empty();
    }
    if (layout.colmap) {
        layout.sample.headings = {"id", "x", "y", "z", "r", "g", "b", "error"};
        layout.leastCells = layout.sample.width = layout.sample.headings.size();
        layout.mostCells = std::numeric_limits<std::size_t>::max();
    }
    layout.sample.leicaOrder = extensionOf(file.path()) == ".pts";
    for (const HeadLine& line : std::span(first, lines.end())) {
        addRow(line.text, layout);
    }
    sampleRest(file, lines.back().offset, layout);
    return layout;
}

} // namespace zoneplate
