#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace zoneplate::bench {

enum class Unit : std::uint8_t { Text, Count, Milliseconds, Error, Ratio, Bytes };

struct Column {
    std::string key; ///< In JSON.
    std::string heading;
    Unit unit = Unit::Text;
};

/// Nothing where there is no measurement.
using Cell = std::variant<std::monostate, std::string, double>;

struct Table {
    std::string key;
    std::string title;
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
};

struct Results {
    std::string device;
    std::string processor;
    int threads = 0;
    std::vector<Table> tables;
    std::vector<std::string> notes; ///< Such as why something was not measured.
};

// Tables without rows are left out.
std::string asText(const Results& results);
std::string asMarkdown(const Results& results);
std::string asJson(const Results& results);

} // namespace zoneplate::bench
