#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/core/input_file.hpp"

// Private: the lines of a text file, a window at a time. Blank lines are skipped, the others are given from their first
// word on, and they may end in LF, CRLF or CR. An Error from a visit becomes a FileError that names the line.
namespace zoneplate {

struct Line {
    std::string_view text;  ///< A line end follows it in memory, and then room for readQuickNumber() to look ahead.
    std::size_t index = 0;  ///< Among those that are not blank.
    std::size_t offset = 0; ///< In the file.
};

using LineVisit = std::function<void(const Line&)>;

/// Visits the lines from `offset` on in any order, from many threads, and returns how many there are.
/// With no visit, it only counts them.
std::size_t visitLinesInParallel(const InputFile& file, std::size_t offset, const Control& control,
                                 const LineVisit& visit);

/// Visits them in order, until a visit returns false.
void visitLines(const InputFile& file, std::size_t offset, const Control& control,
                const std::function<bool(const Line&)>& visit);

} // namespace zoneplate
