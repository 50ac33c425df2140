#include "zoneplate/core/codecs.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

namespace zoneplate::codec {
namespace {

constexpr std::size_t kLeastMemory = 1'000'000;

std::string outside(std::string_view value, std::string_view range) {
    return fmt::format("{} is outside the range {}", value, range);
}

Codec<double> quantity(std::string unit, double low, double high, double (*parse)(std::string_view),
                       std::string (*format)(double)) {
    const std::string range = format(low) + " to " + format(high);
    const auto parseInRange = [=](std::string_view text) {
        const double value = parse(text);
        if (value < low || value > high) {
            throw Error(outside(trimmed(text), range));
        }
        return value;
    };
    return {std::move(unit), range, parseInRange, format};
}

/// The values between separators, of which there must be one of the `counts`.
template <class Value>
std::vector<Value> parseParts(const Codec<Value>& part, std::string_view text, char separator,
                              std::initializer_list<std::size_t> counts, std::string_view form) {
    std::string lower = lowerCase(text);
    constexpr std::string_view kTimesSign = "\u00d7";
    if (const std::size_t at = lower.find(kTimesSign); at != std::string::npos) {
        lower.replace(at, kTimesSign.size(), 1, 'x');
    }
    const std::vector<std::string_view> pieces = split(lower, separator);
    if (std::ranges::find(counts, pieces.size()) == counts.end()) {
        throw Error(fmt::format("{} is not {}", inQuotes(text), form));
    }
    std::vector<Value> values(pieces.size());
    std::ranges::transform(pieces, values.begin(), part.parse);
    return values;
}

std::string joined(const Codec<double>& part, const std::vector<double>& values, std::string_view separator) {
    std::string text;
    for (const double value : values) {
        text.append(text.empty() ? "" : separator).append(part.format(value));
    }
    return text;
}

} // namespace

Codec<double> number(double low, double high) {
    return quantity("number", low, high, parseNumber, formatNumber);
}

Codec<double> length(double low, double high, std::string_view usualUnit) {
    Codec<double> codec = quantity("length", low, high, parseLength, formatLength);
    const std::vector<std::string> likelyUnits{std::string(usualUnit), "um", "mm"};
    codec.parse = [=, plain = codec](std::string_view text) {
        const double metres = parseLength(text);
        const std::string number(trimmed(text));
        if ((metres >= low && metres <= high) || lowerCase(number).ends_with('m')) {
            return plain.parse(text);
        }
        const auto meant = std::ranges::find_if(likelyUnits, [&](const std::string& unit) {
            const double value = parseLength(number + unit);
            return value >= low && value <= high;
        });
        throw Error("a bare number is metres, and " + outside(number + " m", plain.range) +
                    (meant == likelyUnits.end() ? "" : fmt::format("; did you mean {}{}?", number, *meant)));
    };
    return codec;
}

Codec<double> angle(double limitInDegrees) {
    const double limit = parseAngle(formatNumber(limitInDegrees));
    return quantity("angle", -limit, limit, parseAngle, formatAngle);
}

Codec<int> count(int low, int high) {
    const std::string range = fmt::format("{} to {}", low, high);
    const auto parse = [=](std::string_view text) {
        const std::uint64_t value = parseWholeNumber(text);
        if (std::cmp_less(value, low) || std::cmp_greater(value, high)) {
            throw Error(outside(trimmed(text), range));
        }
        return static_cast<int>(value);
    };
    return {"count", range, parse, [](int value) { return std::to_string(value); }};
}

Codec<std::uint64_t> seed() {
    return {"integer", "0 to 2^64 - 1", parseWholeNumber, [](std::uint64_t value) { return std::to_string(value); }};
}

Codec<std::size_t> memory() {
    const std::string range = "auto, or at least " + formatBytes(kLeastMemory);
    const auto parse = [](std::string_view text) {
        const std::size_t bytes = lowerCase(trimmed(text)) == "auto" ? 0 : parseBytes(text);
        if (bytes > 0 && bytes < kLeastMemory) {
            throw Error(fmt::format("{} is less than {}; give a size with its unit, such as 2GB", formatBytes(bytes),
                                    formatBytes(kLeastMemory)));
        }
        return bytes;
    };
    return {"bytes", range, parse, [](std::size_t bytes) { return bytes == 0 ? "auto" : formatBytes(bytes); }};
}

Codec<std::string> device() {
    constexpr std::size_t kMostWorkers = 64;
    const std::string range = "auto, all, cpu or the number of a GPU, or a list of up to 64, such as 0,1";
    const auto parse = [range](std::string_view text) {
        std::string words = lowerCase(trimmed(text));
        if (words == "auto" || words == "all") {
            return words;
        }
        const std::vector<std::string_view> names = split(words, ',');
        std::string list;
        for (const std::string_view name : names) {
            const bool isNumber = !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
            if ((!isNumber && name != "cpu") || names.size() > kMostWorkers) {
                throw Error(inQuotes(text) + " is not " + range);
            }
            list += (list.empty() ? "" : ",") + (isNumber ? std::to_string(count(0, 1023).parse(name)) : "cpu");
        }
        return list;
    };
    return {"auto|all|cpu|N[,...]", range, parse, [](const std::string& word) { return word; }};
}

Codec<std::string> columnNames() {
    const std::vector<std::string> names{"x", "y", "z", "r", "g", "b", "rgb", "amplitude", "phase", "_"};
    const auto parse = [names](std::string_view text) {
        if (lowerCase(trimmed(text)) == "auto") {
            return std::string();
        }
        std::vector<int> uses(names.size());
        std::string list;
        for (const std::string_view name : split(text, ',')) {
            const std::size_t index = indexOfChoice(name, names);
            if (++uses[index] > 1 && names[index] != "_") {
                throw Error(inQuotes(name) + " is named twice");
            }
            list += (list.empty() ? "" : ",") + names[index];
        }
        if (uses[0] + uses[1] + uses[2] != 3 || (uses[3] + uses[4] + uses[5]) % 3 != 0) {
            throw Error(inQuotes(text) + " must name x, y and z, and all of r, g and b or none");
        }
        return list;
    };
    return {"name,...", "auto, or a list of " + alternatives(names), parse,
            [](const std::string& list) { return list.empty() ? "auto" : list; }};
}

Codec<std::string> file() {
    const auto parse = [](std::string_view text) {
        std::error_code ignored;
        return text.empty() || text == "none" ? std::string() : std::filesystem::absolute(text, ignored).string();
    };
    return {"file", "none, or a path", parse, [](const std::string& path) { return path.empty() ? "none" : path; }};
}

Codec<Size> size(int longestSide) {
    const Codec<int> side = count(1, longestSide);
    const auto parse = [side](std::string_view text) {
        const std::vector<int> sides = parseParts(side, text, 'x', {2}, "a width and a height, such as 1920x1080");
        return Size{sides[0], sides[1]};
    };
    return {"WxH", side.range, parse,
            [](const Size& value) { return fmt::format("{}x{}", value.width, value.height); }};
}

Codec<Cut> cut(int longestSide) {
    const Codec<Size> sides = size(longestSide);
    const auto parse = [sides, place = count(0, longestSide - 1)](std::string_view text) {
        const std::vector<std::string_view> pieces = split(text, '+');
        if (pieces.size() != 3) {
            throw Error(inQuotes(text) + " is not a size, a column and a row, such as 2048x2048+512+0");
        }
        return Cut{sides.parse(pieces[0]), place.parse(pieces[1]), place.parse(pieces[2])};
    };
    return {"WxH+X+Y", "sides of " + sides.range, parse, [sides](const Cut& value) {
                return fmt::format("{}+{}+{}", sides.format(value.panel), value.left, value.top);
            }};
}

Codec<Vec2> cell(const Codec<double>& side) {
    const auto parse = [side](std::string_view text) {
        const auto sides = parseParts(side, text, 'x', {1, 2}, "one length or two, such as 8um or 8umx6um");
        return Vec2{sides.front(), sides.back()};
    };
    const auto format = [side](const Vec2& value) {
        return value.x == value.y ? side.format(value.x) : joined(side, {value.x, value.y}, "x");
    };
    return {fmt::format("{0}[x{0}]", side.unit), side.range, parse, format};
}

Codec<Vec2> pair(const Codec<double>& component) {
    const auto parse = [component](std::string_view text) {
        const auto values = parseParts(component, text, ',', {1, 2}, "x,y or x alone");
        return Vec2{values[0], values.size() > 1 ? values[1] : 0};
    };
    return {fmt::format("{0}[,{0}]", component.unit), component.range, parse,
            [component](const Vec2& value) { return joined(component, {value.x, value.y}, ","); }};
}

Codec<Vec3> triple(const Codec<double>& component) {
    const auto parse = [component](std::string_view text) {
        const auto values = parseParts(component, text, ',', {3}, "three values: x,y,z");
        return Vec3{values[0], values[1], values[2]};
    };
    return {fmt::format("{0},{0},{0}", component.unit), component.range, parse,
            [component](const Vec3& value) { return joined(component, {value.x, value.y, value.z}, ","); }};
}

Codec<Vec3> oneOrTriple(const Codec<double>& component) {
    const auto parse = [component](std::string_view text) {
        const auto values = parseParts(component, text, ',', {1, 3}, "one value or three: x,y,z");
        return Vec3{values.front(), values[values.size() / 2], values.back()};
    };
    const auto format = [component, three = triple(component)](const Vec3& value) {
        return value.x == value.y && value.y == value.z ? component.format(value.x) : three.format(value);
    };
    return {fmt::format("{0}[,{0},{0}]", component.unit), component.range, parse, format};
}

Codec<Box> box(const Codec<double>& component) {
    const auto parse = [component](std::string_view text) {
        const auto values = parseParts(component, text, ',', {6}, "six values: the least x,y,z, then the greatest");
        const Box corners{{values[0], values[1], values[2]}, {values[3], values[4], values[5]}};
        if (const Vec3 extent = corners.extent(); std::min({extent.x, extent.y, extent.z}) < 0) {
            throw Error("the least x,y,z must come before the greatest");
        }
        return corners;
    };
    return {"x,y,z,x,y,z", "two corners", parse, [corner = triple(component)](const Box& value) {
                return corner.format(value.min) + ',' + corner.format(value.max);
            }};
}

Codec<std::vector<double>> list(const Codec<double>& item, std::size_t longest) {
    const auto parse = [item, longest](std::string_view text) {
        const std::vector<std::string_view> pieces = split(text, ',');
        if (pieces.size() > longest) {
            throw Error(fmt::format("{} values are more than the limit of {}", pieces.size(), longest));
        }
        std::vector<double> values(pieces.size());
        std::ranges::transform(pieces, values.begin(), item.parse);
        return values;
    };
    return {item.unit + "[,...]", fmt::format("{}; up to {} of them", item.range, longest), parse,
            [item](const std::vector<double>& values) { return joined(item, values, ","); }};
}

Codec<std::vector<double>> orEmpty(const std::string& word, const Codec<std::vector<double>>& values) {
    return {values.unit, word + ", or " + values.range,
            [=](std::string_view text) {
                return lowerCase(trimmed(text)) == word ? std::vector<double>() : values.parse(text);
            },
            [=](const std::vector<double>& held) { return held.empty() ? word : values.format(held); }};
}

template <class Value>
Codec<std::optional<Value>> orElse(const std::string& word, const Codec<Value>& value) {
    const auto parse = [word, value](std::string_view text) {
        return lowerCase(trimmed(text)) == word ? std::nullopt : std::optional(value.parse(text));
    };
    return {value.unit, word + ", or " + value.range, parse,
            [word, value](const std::optional<Value>& held) { return held ? value.format(*held) : word; }};
}

template Codec<std::optional<int>> orElse(const std::string&, const Codec<int>&);
template Codec<std::optional<Cut>> orElse(const std::string&, const Codec<Cut>&);
template Codec<std::optional<Box>> orElse(const std::string&, const Codec<Box>&);
template Codec<std::optional<double>> orElse(const std::string&, const Codec<double>&);
template Codec<std::optional<Vec2>> orElse(const std::string&, const Codec<Vec2>&);
template Codec<std::optional<Zernike>> orElse(const std::string&, const Codec<Zernike>&);

std::size_t indexOfChoice(std::string_view text, const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, lowerCase(trimmed(text)));
    if (found == names.end()) {
        throw Error(fmt::format("{} is not {}{}", inQuotes(text), alternatives(names), suggestion(text, names)));
    }
    return found - names.begin();
}

} // namespace zoneplate::codec
