#pragma once

#include "zoneplate/cloud/model.hpp"
#include "zoneplate/cloud/records.hpp"

namespace zoneplate {

/// Some rows of a table or an array.
struct TableSample {
    std::size_t width = 0;
    std::vector<std::string> headings;          ///< Empty, or one for each column.
    std::vector<std::vector<std::string>> rows; ///< Each has `width` cells, and the first are the file's first.
    bool leicaOrder = false;                    ///< An intensity comes before the colour, as in PTS.
};

/// Private. "x", "r" and so on for a heading such as "//X", "Easting (m)" or "Red"; "_" for one that is of no use.
std::string meaningOf(std::string_view heading);

/// A property for each column, named as `options.columns` asks, or else by the headings, or else by the values, which a
/// notice then says. Throws AmbiguousColumns where the values allow several readings.
std::vector<Property> chooseColumns(const InputFile& file, const TableSample& sample, const ReadOptions& options,
                                    std::vector<std::string>& notices);

} // namespace zoneplate
