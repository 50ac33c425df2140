#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Quantities as people type them. Each parse function throws Error, saying what it expected, unless the whole text
// is one finite value. What a format function writes, its parse function reads back exactly.
namespace zoneplate {

double parseNumber(std::string_view text);
std::string formatNumber(double value);

std::uint64_t parseWholeNumber(std::string_view text);

/// Metres, from a number with m, cm, mm, um, µm or nm; a bare number is metres. "8um" is exactly the double 8e-6.
double parseLength(std::string_view text);
std::string formatLength(double metres);

/// Radians, from a number with deg, °, rad or mrad; a bare number is degrees.
double parseAngle(std::string_view text);
std::string formatAngle(double radians);

/// From a number with B, kB, MB, GB, TB (powers of 1000) or KiB, MiB, GiB, TiB; a bare number is bytes.
std::size_t parseBytes(std::string_view text);
std::string formatBytes(std::size_t bytes);

/// The nearest value with that many significant digits, for showing: formatLength(rounded(depth, 3)).
double rounded(double value, int digits);

/// Three digits and a unit, for showing: "1.23 GB".
std::string describeBytes(std::size_t bytes);

} // namespace zoneplate
