#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/table_layout.hpp"
#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cmath>

namespace zoneplate {
namespace {

class RowParser {
public:
    RowParser(const TableLayout& layout, const std::vector<VertexSink::Role>& roles)
        : layout_(layout), roles_(roles),
          decimalMark_(layout.commasAreDecimal && !layout.pointsAreDecimal && layout.separator != ',' ? ',' : '.') {}

    [[nodiscard]] char decimalMark() const { return decimalMark_; }

    /// Empty cells are not finite.
    [[nodiscard]] VertexSink::Vertex parse(const std::string_view whole) const {
        VertexSink::Vertex vertex{};
        std::string_view line = whole;
        std::size_t cells = 0;
        for (const VertexSink::Role role : roles_) {
            cells += line.empty() ? 0 : 1;
            if (role == VertexSink::Unused) {
                takeCell(line, layout_.separator);
            } else if (!takePlainCell(line, vertex[role])) {
                const std::string_view cell = takeCell(line, layout_.separator);
                const std::optional<double> hex = role == VertexSink::PackedColour ? hexColourIn(cell) : std::nullopt;
                vertex[role] = hex ? *hex : valueOf(cell);
            }
        }
        const bool endsInEmptyCell = layout_.separator != ' ' && whole.back() == layout_.separator;
        if (cells < layout_.leastCells && !endsInEmptyCell) {
            throw Error(
                fmt::format("the row is cut off: it has {} of the {} values of the others", cells, layout_.leastCells));
        }
        while (!layout_.colmap && !line.empty()) {
            if (++cells; !takeCell(line, layout_.separator).empty() && cells > layout_.mostCells) {
                throw Error(fmt::format("the row has more values than the {} of the others", layout_.mostCells));
            }
        }
        return vertex;
    }

private:
    bool takePlainCell(std::string_view& line, double& value) const {
        std::string_view rest = line;
        if (!takePlainNumber(rest, value, decimalMark_) || (!rest.empty() && rest.front() != layout_.separator)) {
            return false;
        }
        rest.remove_prefix(rest.empty() ? 0 : 1);
        if (layout_.separator != '\t') {
            skipBlanks(rest);
        }
        line = rest;
        return true;
    }

    [[nodiscard]] double valueOf(std::string_view cell) const {
        const std::optional<double> value = numberIn(cell);
        if (const char otherMark = decimalMark_ == ',' ? '.' : ','; value &&
                                                                    (layout_.pointsAreDecimal || decimalMark_ == ',') &&
                                                                    cell.find(otherMark) != std::string_view::npos) {
            throw Error(inQuotes(cell) +
                        " is ambiguous, as other numbers have another decimal mark; save the file with one "
                        "decimal mark and no thousands marks");
        }
        if (const std::string word = value ? "" : lowerCase(cell);
            !word.empty() && word != "na" && word != "n/a" && word != "#n/a" && word != "null") {
            throw Error(inQuotes(cell) + " is not a number");
        }
        return value.value_or(std::nan(""));
    }

    const TableLayout& layout_;
    const std::vector<VertexSink::Role>& roles_;
    char decimalMark_;
};

} // namespace

StoredModel readTable(const InputFile& file, const ReadOptions& options, const Control& control) {
    const TableLayout layout = findTableLayout(file);
    StoredModel model;
    std::vector<Property> columns = chooseColumns(file, layout.sample, options, model.notices);
    // Counting the lines first is quick, and saves growing the cloud, which would hold it twice.
    const std::size_t lines = visitLinesInParallel(file, layout.dataOffset, {control.stop}, {});
    if (lines > kMostPoints) {
        file.fail(fmt::format("its {} rows are more than the limit of {}", lines, kMostPoints));
    }
    VertexSink sink(file, std::move(columns), lines);
    sink.allocate();

    const RowParser parser(layout, sink.roles());
    std::atomic<std::size_t> skipped = 0;
    std::atomic<std::size_t> declared = layout.declaredRows.value_or(0);
    const std::size_t parsed = visitLinesInParallel(file, layout.dataOffset, control, [&](const Line& line) {
        if (line.index >= lines || sink.storePlainText(line.index, line.text, layout.separator, parser.decimalMark())) {
            return;
        }
        // A PTS file of several scans has a count before each.
        const std::optional<std::size_t> count = layout.declaredRows ? countOn(line.text) : std::nullopt;
        if (count || isFiller(line.text) || line.text == layout.headerLine) {
            sink.store(line.index, {std::nan("")});
            declared += count.value_or(0);
            ++skipped;
        } else {
            sink.store(line.index, parser.parse(line.text));
        }
    });
    if (parsed != lines) {
        file.fail("the file changed while it was being read");
    }
    if (lines - skipped < declared) {
        file.failAtLineOf(file.size(), fmt::format("the file is cut off: it should hold {} points, but has {}",
                                                   declared.load(), lines - skipped));
    }
    model.vertices = sink.finish();
    model.placeholders = skipped;
    if (layout.colmap || layout.sample.leicaOrder) {
        model.up = layout.colmap ? UpAxis::MinusY : UpAxis::Z;
    }
    return model;
}

} // namespace zoneplate
