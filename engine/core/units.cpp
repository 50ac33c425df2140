#include "zoneplate/core/units.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/geometry.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

namespace zoneplate {
namespace {

/// A value is its number · 10^power · factor. The power is applied to the text, where it rounds nothing.
struct Unit {
    std::string_view name; ///< In lower case.
    int power = 0;
    double factor = 1;
};

constexpr double kDegree = kPi / 180;
constexpr std::array kNoUnit{Unit{""}};
constexpr std::array kLengthUnits{Unit{""},       Unit{"m"},           Unit{"cm", -2},      Unit{"mm", -3},
                                  Unit{"um", -6}, Unit{"\u00b5m", -6}, Unit{"\u03bcm", -6}, Unit{"nm", -9}};
constexpr std::array kAngleUnits{Unit{"", 0, kDegree}, Unit{"deg", 0, kDegree}, Unit{"\u00b0", 0, kDegree}, Unit{"rad"},
                                 Unit{"mrad", -3}};
constexpr std::array kByteUnits{Unit{""},
                                Unit{"b"},
                                Unit{"kb", 3},
                                Unit{"mb", 6},
                                Unit{"gb", 9},
                                Unit{"tb", 12},
                                Unit{"kib", 0, 0x1p10},
                                Unit{"mib", 0, 0x1p20},
                                Unit{"gib", 0, 0x1p30},
                                Unit{"tib", 0, 0x1p40}};

/// Reads a number off the front of the text.
template <class Number>
std::optional<Number> take(std::string_view& text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(end - text.data());
    return error == std::errc() ? std::optional(value) : std::nullopt;
}

/// The shortest digits that name a double: sign · d.ddd · 10^exponent.
struct Decimal {
    std::string sign;
    std::string digits;
    int exponent = 0;

    explicit Decimal(double value) : sign(value < 0 ? "-" : "") {
        std::array<char, 32> buffer{};
        char* end = std::to_chars(buffer.begin(), buffer.end(), std::abs(value), std::chars_format::scientific).ptr;
        const std::vector<std::string_view> parts = split({buffer.data(), end}, 'e');
        digits = parts.front();
        std::erase(digits, '.');
        std::string_view power = parts.back();
        exponent = take<int>(power).value_or(0);
    }

    /// The value in units of 10^power.
    [[nodiscard]] std::string text(int power) const {
        const int shifted = exponent - power;
        const bool plain = shifted >= -3 && shifted < 7;
        const int point = plain ? shifted + 1 : 1;
        std::string body = std::string(std::max(0, 1 - point), '0') + digits;
        const auto whole = static_cast<std::size_t>(std::max(point, 1));
        if (body.size() > whole) {
            body.insert(whole, 1, '.');
        } else {
            body.resize(whole, '0');
        }
        return sign + body + (plain ? "" : fmt::format("e{}", shifted));
    }
};

double parseQuantity(std::string_view text, std::span<const Unit> units, std::string_view expected) {
    const std::string lower = lowerCase(trimmed(text));
    std::string_view rest = lower;
    if (const auto number = take<double>(rest); number && std::isfinite(*number)) {
        const auto unit = std::ranges::find(units, trimmed(rest), &Unit::name);
        const std::vector<std::string_view> parts = split({lower.data(), lower.size() - rest.size()}, 'e');
        if (unit != units.end()) {
            std::string_view exponent = parts.size() > 1 ? parts[1] : "0";
            const std::string scaled = fmt::format("{}e{}", parts[0], take<short>(exponent).value_or(0) + unit->power);
            std::string_view digits = scaled;
            if (const auto value = take<double>(digits)) {
                return *value * unit->factor + 0.0; // The sum turns -0 into 0.
            }
        }
    }
    throw Error(fmt::format("{} is not {}", inQuotes(text), expected));
}

} // namespace

double parseNumber(std::string_view text) {
    return parseQuantity(text, kNoUnit, "a number, such as 0.5 or 1e-3");
}

std::string formatNumber(double value) {
    return std::isfinite(value) ? Decimal(value).text(0) : fmt::format("{}", value);
}

std::uint64_t parseWholeNumber(std::string_view text) {
    std::string_view rest = trimmed(text);
    const auto value = take<std::uint64_t>(rest);
    if (!value || !rest.empty()) {
        throw Error(fmt::format("{} is not a whole number of up to 19 digits", inQuotes(text)));
    }
    return *value;
}

double parseLength(std::string_view text) {
    return parseQuantity(text, kLengthUnits, "a length: a number with m, cm, mm, um or nm, such as 1.5mm");
}

std::string formatLength(double metres) {
    if (metres == 0 || !std::isfinite(metres)) {
        return formatNumber(metres);
    }
    constexpr std::array kNames{"m", "mm", "um", "nm"};
    const Decimal decimal(metres);
    const int thousands = std::clamp((2 - decimal.exponent) / 3, 0, 3);
    return decimal.text(-3 * thousands) + kNames.at(thousands);
}

double parseAngle(std::string_view text) {
    return parseQuantity(text, kAngleUnits, "an angle: a number with deg, rad or mrad, such as 1.5deg");
}

std::string formatAngle(double radians) {
    if (radians == 0 || !std::isfinite(radians)) {
        return formatNumber(radians);
    }
    for (int digits = 1; digits <= std::numeric_limits<double>::max_digits10; ++digits) {
        if (const double degrees = rounded(radians / kDegree, digits); degrees * kDegree == radians) {
            return formatNumber(degrees) + "deg";
        }
    }
    return formatNumber(radians) + "rad"; // Some doubles are no number of degrees.
}

std::size_t parseBytes(std::string_view text) {
    constexpr std::string_view kExpected = "a size: a number with MB, GB, MiB or GiB, such as 2GB";
    const double bytes = parseQuantity(text, kByteUnits, kExpected);
    if ((bytes != 0 && bytes < 1) || bytes > 0x1p53) {
        throw Error(fmt::format("{} is not {}", inQuotes(text), kExpected));
    }
    return static_cast<std::size_t>(bytes);
}

std::string formatBytes(std::size_t bytes) {
    constexpr std::array kDecimalNames{"B", "kB", "MB", "GB", "TB"};
    constexpr std::array kBinaryNames{"B", "KiB", "MiB", "GiB", "TiB"};
    const Decimal decimal(static_cast<double>(bytes));
    const int order = std::min(decimal.exponent / 3, 4);
    std::string shortest = decimal.text(3 * order) + kDecimalNames.at(order);
    for (std::size_t step = 1; step < kBinaryNames.size() && bytes % (1UL << 10 * step) == 0; ++step) {
        if (std::string binary = fmt::format("{}{}", bytes >> 10 * step, kBinaryNames.at(step));
            binary.size() < shortest.size()) {
            shortest = std::move(binary);
        }
    }
    return shortest;
}

double rounded(double value, int digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    std::string_view rest = text;
    return take<double>(rest).value_or(value);
}

std::string describeBytes(std::size_t bytes) {
    constexpr std::array kNames{" B", " kB", " MB", " GB", " TB"};
    const Decimal decimal(rounded(static_cast<double>(bytes), 3));
    const int order = std::min(decimal.exponent / 3, 4);
    return decimal.text(3 * order) + kNames.at(order);
}

} // namespace zoneplate
