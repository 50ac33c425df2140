#pragma once

#include "zoneplate/core/parameters.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The kinds of value that parameter_table.cpp declares its parameters with.
namespace zoneplate::codec {

/// Turns values of one kind and range into text and back.
template <class Value>
struct Codec {
    std::string unit;
    std::string range;
    std::function<Value(std::string_view)> parse; ///< Throws Error if the text is malformed or out of range.
    std::function<std::string(const Value&)> format;
    std::vector<std::string> choices;
};

Codec<double> number(double low, double high);
/// `usualUnit` is the first to be suggested for a bare number that is out of range.
Codec<double> length(double low, double high, std::string_view usualUnit);
Codec<double> angle(double limitInDegrees);
Codec<int> count(int low, int high);
Codec<std::uint64_t> seed();
Codec<std::size_t> memory();
Codec<std::string> device();
/// "x,y,z,_,r,g,b"; "auto" is held as nothing.
Codec<std::string> columnNames();
/// A path, which is made absolute; "none" is held as nothing. Its unit is "file".
Codec<std::string> file();

/// "1920x1080".
Codec<Size> size(int longestSide);
/// "1920x1080+100+200": a size, a column and a row.
Codec<Cut> cut(int longestSide);
/// "8umx6um", or one value for both.
Codec<Vec2> cell(const Codec<double>& side);
/// "x,y", or x alone.
Codec<Vec2> pair(const Codec<double>& component);
/// "x,y,z".
Codec<Vec3> triple(const Codec<double>& component);
/// "x,y,z", or one value for all.
Codec<Vec3> oneOrTriple(const Codec<double>& component);
/// "x,y,z,x,y,z": the lowest corner, then the highest.
Codec<Box> box(const Codec<double>& component);
Codec<std::vector<double>> list(const Codec<double>& item, std::size_t longest);
/// A list, or else the word that stands for the empty one.
Codec<std::vector<double>> orEmpty(const std::string& word, const Codec<std::vector<double>>& values);
/// A value, or else the word that stands for having none.
template <class Value>
Codec<std::optional<Value>> orElse(const std::string& word, const Codec<Value>& value);

/// Throws Error, with a suggestion, if the text is none of the names.
std::size_t indexOfChoice(std::string_view text, const std::vector<std::string>& names);

/// The names are those of the enumerators 0, 1 and so on, or of false and true.
template <class Enum>
Codec<Enum> choice(const std::vector<std::string>& names) {
    return {.parse = [names](std::string_view text) { return static_cast<Enum>(indexOfChoice(text, names)); },
            .format = [names](const Enum& value) { return names.at(static_cast<std::size_t>(value)); },
            .choices = names};
}

} // namespace zoneplate::codec
