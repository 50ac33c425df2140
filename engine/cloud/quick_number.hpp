#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Private: the numbers that fill large text files, read eight digits at a time. The lengths and signs of such numbers
// vary at random, so a loop over the digits would spend its time on branches that were mispredicted.
namespace zoneplate {

/// How many bytes past the end of a number are looked at, which must be readable.
inline constexpr std::size_t kQuickNumberSlack = 8;

inline constexpr std::array<std::uint64_t, 17> kPowersOfTen = [] {
    std::array<std::uint64_t, 17> powers{1};
    for (std::size_t index = 1; index < powers.size(); ++index) {
        powers[index] = 10 * powers[index - 1];
    }
    return powers;
}();

/// Appends up to eight digits to `digits`, and returns how many they were.
inline unsigned takeDigits(const char*& text, std::uint64_t& digits) {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof(word));
    word ^= '0' * kEachByte;
    const std::uint64_t aboveNine = (word | (word + 0x76 * kEachByte)) & 0x80 * kEachByte;
    const unsigned count = static_cast<unsigned>(std::countr_zero(aboveNine)) / 8;
    word = count == 0 ? 0 : word << (64 - 8 * count);
    // Neighbours are joined into numbers of two digits, then four, then eight.
    word = (word * 10 + (word >> 8U)) & 0x00ff00ff00ff00ffU;
    word = (word * 100 + (word >> 16U)) & 0x0000ffff0000ffffU;
    word = (word * 10000 + (word >> 32U)) & 0xffffffffU;
    digits = digits * kPowersOfTen[count] + word;
    text += count;
    return count;
}

/// Reads the likes of "-12.5", and returns where it stopped: at `text` if it has no digits or too many, and otherwise
/// perhaps at an exponent or a further digit. The value is correctly rounded, being the quotient of two exact doubles.
inline const char* readQuickNumber(const char* const text, char decimalMark, double& value) {
    constexpr unsigned kMostExactDigits = 15;
    const bool negative = *text == '-';
    const char* next = text + (negative ? 1 : 0);
    std::uint64_t digits = 0;
    unsigned count = takeDigits(next, digits);
    double size = 0;
    if (*next == decimalMark) {
        unsigned decimals = takeDigits(++next, digits);
        if (decimals == 8) {
            decimals += takeDigits(next, digits);
        }
        count += decimals;
        size = static_cast<double>(static_cast<std::int64_t>(digits)) /
               static_cast<double>(static_cast<std::int64_t>(kPowersOfTen[decimals]));
    } else {
        size = static_cast<double>(static_cast<std::int64_t>(digits));
    }
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | static_cast<std::uint64_t>(negative) << 63U);
    return count == 0 || count > kMostExactDigits ? text : next;
}

} // namespace zoneplate
