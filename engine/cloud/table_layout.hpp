#pragma once

#include "zoneplate/cloud/columns.hpp"

// Private: how a table of text is laid out, as found from its first lines.
namespace zoneplate {

struct TableLayout {
    char separator = ' ';          ///< A blank stands for any run of blanks.
    bool pointsAreDecimal = false; ///< Then a comma in a number could be a thousands mark, and is refused.
    bool commasAreDecimal = false;
    std::size_t dataOffset = 0;
    std::size_t leastCells = 0; ///< Of a row, with the empty ones at its end.
    std::size_t mostCells = 0;  ///< Without those.
    std::string headerLine;
    std::optional<std::size_t> declaredRows; ///< From a line that holds only a count.
    bool colmap = false;
    TableSample sample;
};

/// Throws FileError if the first lines hold no row of three numbers.
TableLayout findTableLayout(const InputFile& file);

/// Takes the cell that the line begins with, and the separator after it. The cell comes without blanks and quotes.
std::string_view takeCell(std::string_view& line, char separator);

/// Whether the line is a comment, or holds nothing but separators.
bool isFiller(std::string_view line);

/// The whole number that is all there is on the line.
std::optional<std::size_t> countOn(std::string_view line);

} // namespace zoneplate
