#include "bench/table.hpp"

#include "zoneplate/core/units.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace zoneplate::bench {
namespace {

using Line = std::vector<std::string>;

std::string withThousands(double value) {
    std::string digits = fmt::format("{:.0f}", value);
    for (long place = std::ssize(digits) - 3; place > 0; place -= 3) {
        digits.insert(place, ",");
    }
    return digits;
}

std::string toThreeDigits(double value) {
    if (value < 99.95) {
        return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : 1);
    }
    const double step = std::pow(10, std::max(std::floor(std::log10(value)) - 2, 0.0));
    return withThousands(std::round(value / step) * step);
}

std::string textOf(const Cell& cell, Unit unit) {
    if (!std::holds_alternative<double>(cell)) {
        return std::holds_alternative<std::string>(cell) ? std::get<std::string>(cell) : "-";
    }
    const double value = std::get<double>(cell);
    switch (unit) {
    case Unit::Milliseconds:
        return value < 1000 ? toThreeDigits(value) + " ms" : toThreeDigits(value / 1000) + " s";
    case Unit::Error:
        return fmt::format("{:.1e}", value);
    case Unit::Ratio:
        return toThreeDigits(value) + 'x';
    case Unit::Bytes:
        return describeBytes(static_cast<std::size_t>(value));
    default:
        return withThousands(value);
    }
}

/// The headings, then the rows.
std::vector<Line> linesOf(const Table& table) {
    std::vector<Line> lines(table.rows.size() + 1);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        lines[0].push_back(table.columns[column].heading);
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            lines[row + 1].push_back(textOf(table.rows[row].at(column), table.columns[column].unit));
        }
    }
    return lines;
}

std::string alignedTable(const Table& table) {
    std::vector<Line> lines = linesOf(table);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = 0;
        for (const Line& line : lines) {
            width = std::max(width, line[column].size());
        }
        for (Line& line : lines) {
            line[column].insert(table.columns[column].unit == Unit::Text ? line[column].size() : 0,
                                width - line[column].size(), ' ');
        }
    }
    std::string text = table.title + '\n';
    for (const Line& line : lines) {
        text += fmt::format("  {}\n", fmt::join(line, "  "));
    }
    return text;
}

std::string markdownTable(const Table& table) {
    std::vector<Line> lines = linesOf(table);
    Line rule;
    for (const Column& column : table.columns) {
        rule.emplace_back(column.unit == Unit::Text ? "---" : "--:");
    }
    lines.insert(lines.begin() + 1, rule);
    std::string text = "### " + table.title + "\n\n";
    for (const Line& line : lines) {
        text += fmt::format("| {} |\n", fmt::join(line, " | "));
    }
    return text;
}

std::string pageOf(const Results& results, std::string (*format)(const Table&)) {
    std::string text =
        fmt::format("Device: {}. Processor: {}, {} threads.\n", results.device, results.processor, results.threads);
    for (const Table& table : results.tables) {
        text += table.rows.empty() ? "" : '\n' + format(table);
    }
    for (const std::string& note : results.notes) {
        text += '\n' + note + '\n';
    }
    return text;
}

} // namespace

std::string asText(const Results& results) {
    return pageOf(results, alignedTable);
}

std::string asMarkdown(const Results& results) {
    return pageOf(results, markdownTable);
}

std::string asJson(const Results& results) {
    using Json = nlohmann::ordered_json;
    Json json{{"device", results.device}, {"processor", results.processor}, {"threads", results.threads}};
    for (const Table& table : results.tables) {
        for (const std::vector<Cell>& row : table.rows) {
            Json& object = json[table.key].emplace_back();
            for (auto cell = row.begin(); const Column& column : table.columns) {
                Json& value = object[column.key];
                if (const double* number = std::get_if<double>(&*cell)) {
                    const bool isWhole = column.unit == Unit::Count || column.unit == Unit::Bytes;
                    value = isWhole ? Json(std::llround(*number)) : Json(*number);
                } else if (const std::string* text = std::get_if<std::string>(&*cell)) {
                    value = *text;
                }
                ++cell;
            }
        }
    }
    json["notes"] = results.notes;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace zoneplate::bench
