#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// None of this depends on the locale.
namespace zoneplate {

/// Without the ASCII white space at its ends.
std::string_view trimmed(std::string_view text);

/// With A to Z in lower case.
std::string lowerCase(std::string_view text);

/// The trimmed pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A user's text for a message: in quotes, cut short, and with control characters replaced.
std::string inQuotes(std::string_view text);

/// "a, b or c".
std::string alternatives(std::span<const std::string> words);

/// "; did you mean 'x'?" for the candidate that `word` looks like a slip for, or else nothing.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

} // namespace zoneplate
