#include "zoneplate/cloud/text_numbers.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace zoneplate {

std::string_view takeWord(std::string_view& line) {
    const std::string_view word(line.begin(), std::ranges::find_if(line, isBlank));
    line.remove_prefix(word.size());
    skipBlanks(line);
    return word;
}

std::vector<std::string_view> wordsOf(std::string_view line) {
    std::vector<std::string_view> words;
    for (skipBlanks(line); !line.empty();) {
        words.push_back(takeWord(line));
    }
    return words;
}

bool takePlainNumber(std::string_view& text, double& value, char decimalMark) {
    const fast_float::parse_options options(fast_float::chars_format::general, decimalMark);
    const auto result = fast_float::from_chars_advanced(text.begin(), text.end(), value, options);
    text = {result.ptr, text.end()};
    return result.ec != std::errc::invalid_argument;
}

std::optional<double> numberIn(std::string_view word) {
    if (word.find("1.#") <= 1) {
        return std::nan(""); // 1.#QNAN, -1.#IND and 1.#INF, from Microsoft's printf.
    }
    constexpr std::string_view kMinusSign = "\u2212";
    const bool negated = word.starts_with(kMinusSign);
    word.remove_prefix(negated ? kMinusSign.size() : static_cast<std::size_t>(word.starts_with('+')));
    const char mark = word.find(',') == std::string_view::npos ? '.' : ',';
    double value = 0;
    if (word.ends_with(',') || !takePlainNumber(word, value, mark) || !word.empty()) {
        return std::nullopt;
    }
    return negated ? -value : value;
}

std::optional<double> hexColourIn(std::string_view word) {
    std::uint32_t bits = 0;
    if (!word.starts_with('#') || (word.size() != 7 && word.size() != 9) ||
        std::from_chars(word.begin() + 1, word.end(), bits, 16).ptr != word.end()) {
        return std::nullopt;
    }
    return word.size() == 9 ? bits >> 8U : bits;
}

double takeNumber(std::string_view& line) {
    double value = 0;
    if (std::string_view rest = line; takePlainNumber(rest, value) && (rest.empty() || isBlank(rest.front()))) {
        line = rest;
        skipBlanks(line);
        return value;
    }
    const std::string_view word = takeWord(line);
    if (const std::optional<double> number = numberIn(word)) {
        return *number;
    }
    throw Error(word.empty() ? "the line is cut off: a number is missing" : inQuotes(word) + " is not a number");
}

std::string firstKeyword(std::string_view text) {
    text.remove_prefix(markLength(text));
    for (skipBlanks(text); text.starts_with('#'); skipBlanks(text)) {
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    }
    return lowerCase(takeWord(text));
}

} // namespace zoneplate
