#include "zoneplate/io/csv.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/format.h>

#include <utility>

namespace zoneplate {
namespace {

constexpr std::string_view kCorner = "Y/X";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kLargestCsv = 500'000'000;

std::vector<std::string_view> cellsOf(std::string_view line) {
    return split(line.substr(0, line.find_last_not_of(',') + 1), ',');
}

void addRow(Planes<std::uint16_t>& image, const std::vector<std::string_view>& cells) {
    if (std::ssize(cells) != image.size.width + 1) {
        throw Error(fmt::format("the row has {} levels, and the header {}", cells.size() - 1, image.size.width));
    }
    if (std::cmp_not_equal(parseWholeNumber(cells[0]), image.size.height)) {
        throw Error(fmt::format("the row must start with its index, {}", image.size.height));
    }
    for (const std::string_view cell : std::span(cells).subspan(1)) {
        const std::uint64_t level = parseWholeNumber(cell);
        if (!std::in_range<std::uint16_t>(level)) {
            throw Error(inQuotes(cell) + " is too high for a level");
        }
        image.samples.push_back(static_cast<std::uint16_t>(level));
    }
    ++image.size.height;
}

} // namespace

void writeCsv(const ByteSink& sink, const Raster& raster) {
    std::visit(
        [&](const auto& image) {
            std::string line(kCorner);
            for (int column = 0; column < image.size.width; ++column) {
                line += ',' + std::to_string(column);
            }
            putAll(sink, line + "\r\n");
            for (long row = 0; row < image.size.height; ++row) {
                const auto* levels = image.plane(0) + row * image.size.width;
                putAll(sink, fmt::format("{},{}\r\n", row, fmt::join(levels, levels + image.size.width, ",")));
            }
        },
        raster);
}

bool isCsvOfLevels(const InputFile& file) {
    return file.bytes(0, kByteOrderMark.size() + kCorner.size()).find(kCorner) != std::string::npos;
}

Planes<std::uint16_t> readCsv(const InputFile& file) {
    const std::string text = file.wholeText(kLargestCsv);
    const std::vector<std::string_view> lines = split(trimmed(text), '\n');
    const std::vector<std::string_view> header = cellsOf(lines.front());
    if (header.size() < 2 || header.front() != kCorner || lines.size() < 2) {
        file.fail("a table of levels has the header Y/X,0,1,2 and so on, and then rows that start with their index");
    }
    Planes<std::uint16_t> image{{static_cast<int>(header.size()) - 1, 0}, 1};
    for (std::size_t line = 1; line < lines.size(); ++line) {
        try {
            addRow(image, cellsOf(lines[line]));
        } catch (const Error& error) {
            file.fail(fmt::format("line {}: {}", line + 1, error.what()));
        }
    }
    return image;
}

} // namespace zoneplate
