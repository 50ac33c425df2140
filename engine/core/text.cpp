#include "zoneplate/core/text.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace zoneplate {
namespace {

constexpr std::size_t kLongestQuote = 60;

/// Insertions, deletions, replacements and swaps of neighbours each count as one.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= from.size(); ++i) {
        const std::vector<std::size_t> twoAbove = std::exchange(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(kBlanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string inQuotes(std::string_view text) {
    std::string shown(text.substr(0, kLongestQuote));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
    return '\'' + shown + (text.size() > kLongestQuote ? "...'" : "'");
}

std::string alternatives(std::span<const std::string> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            text += i + 1 == words.size() ? " or " : ", ";
        }
        text += words[i];
    }
    return text;
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
    const std::string typed = lowerCase(word.substr(0, kLongestQuote));
    std::size_t least = std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
    std::string closest;
    for (const std::string& candidate : candidates) {
        const std::string lower = lowerCase(candidate);
        const bool abbreviated = typed.size() >= 3 && typed != lower && lower.starts_with(typed);
        const std::size_t distance = abbreviated ? 1 : editDistance(typed, lower);
        if (distance < least) {
            least = distance;
            closest = candidate;
        }
    }
    return closest.empty() ? "" : "; did you mean '" + closest + "'?";
}

} // namespace zoneplate
