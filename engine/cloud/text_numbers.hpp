#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Private: the words and numbers of a line. Nothing here depends on the locale.
namespace zoneplate {

/// Control characters count too: DOS ends a file with one.
constexpr bool isBlank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

constexpr void skipBlanks(std::string_view& text) {
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
}

/// The length of the UTF-8 byte-order mark that the text begins with, or 0.
constexpr std::size_t markLength(std::string_view text) {
    return text.starts_with("\xef\xbb\xbf") ? 3 : 0;
}

/// Takes the word that the line begins with, and the blanks after it.
std::string_view takeWord(std::string_view& line);
std::vector<std::string_view> wordsOf(std::string_view line);

/// The number that the whole word is, with a decimal point or comma.
std::optional<double> numberIn(std::string_view word);

/// The bits 0xRRGGBB of a word such as #ff8000, which may end in two digits of opacity.
std::optional<double> hexColourIn(std::string_view word);

/// Takes the plain number that the text begins with, if there is one. This is the fast path of the readers.
bool takePlainNumber(std::string_view& text, double& value, char decimalMark = '.');

/// Takes the number that the line begins with, and the blanks after it. Throws Error if there is none.
double takeNumber(std::string_view& line);

/// The first word, in lower case, of the first line that is neither blank nor a # comment.
std::string firstKeyword(std::string_view text);

} // namespace zoneplate
