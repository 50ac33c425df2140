#include "zoneplate/display/calibration_codecs.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/display/profile.hpp"

#include <fmt/core.h>

#include <cmath>

namespace zoneplate::codec {
namespace {

/// A list whose items are pairs round a separator, with different keys. "none" is the empty one.
template <class Key, class ParseItem, class FormatItem>
Codec<std::map<Key, double>> keyedList(std::string unit, const std::string& range, char separator,
                                       const ParseItem& parseItem, const FormatItem& formatItem) {
    const auto parse = [=](std::string_view text) {
        std::map<Key, double> items;
        if (lowerCase(trimmed(text)) == "none") {
            return items;
        }
        const std::vector<std::string_view> pieces = split(text, ',');
        for (const std::string_view piece : pieces) {
            if (!items.insert(parseItem(piece, split(piece, separator), pieces.size() == 1)).second) {
                throw Error(inQuotes(piece) + " repeats an earlier item");
            }
        }
        return items;
    };
    const auto format = [=](const std::map<Key, double>& items) {
        std::string text;
        for (const auto& [key, value] : items) {
            text += (text.empty() ? "" : ",") + formatItem(key, value);
        }
        return text.empty() ? "none" : text;
    };
    return {std::move(unit), "none, or " + range, parse, format};
}

} // namespace

Codec<std::string> display() {
    const Codec<std::string> path = file();
    const auto parse = [path](std::string_view text) {
        const std::string name = lowerCase(trimmed(text));
        if (namesProfileFile(text)) {
            return path.parse(text);
        }
        return name == "none" ? std::string() : name;
    };
    return {"name|file", "none, a preset, or a .toml file", parse, path.format};
}

Codec<double> stroke() {
    const auto parse = [](std::string_view text) {
        const std::string word = lowerCase(trimmed(text));
        for (const std::string_view unit : {"pi", "\u03c0", "rad"}) {
            if (word.ends_with(unit)) {
                const double value = parseNumber(word.substr(0, word.size() - unit.size())) / (unit == "rad" ? kPi : 1);
                if (value < 0.1 || value > 40) {
                    throw Error(word + " is outside the range 0.1pi to 40pi");
                }
                return value;
            }
        }
        throw Error(inQuotes(text) + " is not a phase with its unit, such as 2.9pi or 9.1rad");
    };
    return {"phase", "0.1pi to 40pi", parse, [](double value) { return formatNumber(value) + "pi"; }};
}

Codec<PerWavelength> perWavelength(const Codec<double>& value) {
    const auto parse = [value, wavelength = length(100e-9, 1e-3, "nm")](
                           std::string_view item, const std::vector<std::string_view>& parts, bool alone) {
        if (parts.size() > 2 || (parts.size() == 1 && !alone)) {
            throw Error(fmt::format("{} is not of the form {}@532nm", inQuotes(item), value.unit));
        }
        return std::pair(parts.size() == 1 ? kEveryWavelength : wavelength.parse(parts[1]), value.parse(parts[0]));
    };
    const auto format = [value](double wavelength, double figure) {
        return value.format(figure) + (wavelength == kEveryWavelength ? "" : "@" + formatLength(wavelength));
    };
    return keyedList<double>(value.unit + "[@length,...]", value.range, '@', parse, format);
}

Codec<Zernike> zernike() {
    const auto parse = [index = count(1, kLastZernikeTerm), path = length(-1e-3, 1e-3, "nm")](
                           std::string_view item, const std::vector<std::string_view>& parts, bool /*alone*/) {
        if (parts.size() != 2) {
            throw Error(inQuotes(item) + " is not a Noll index and a length, such as 4=120nm");
        }
        return std::pair(index.parse(parts[0]), path.parse(parts[1]));
    };
    return keyedList<int>("N=length,...", fmt::format("terms 1 to {} of up to 1mm", kLastZernikeTerm), '=', parse,
                          [](int index, double path) { return fmt::format("{}={}", index, formatLength(path)); });
}

Codec<double> lensTerm() {
    Codec<double> codec = length(-1000, 1000, "mm");
    codec.parse = [plain = codec.parse](std::string_view text) {
        const double focalLength = plain(text);
        if (std::abs(focalLength) < 1e-4) {
            throw Error(inQuotes(text) + " is too short for a focal length; none leaves the lens out");
        }
        return focalLength;
    };
    return codec;
}

} // namespace zoneplate::codec
