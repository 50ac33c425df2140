#include "zoneplate/pipeline/scale_bar.hpp"

#include "zoneplate/core/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace zoneplate {
namespace {

constexpr int kGlyphWidth = 5;
constexpr int kGlyphHeight = 9; // The last two rows hang below the line.
constexpr int kPixelsPerDot = 360;

struct Glyph {
    char letter;
    std::array<std::uint8_t, kGlyphHeight> rows; ///< From the top, with the leftmost dot as the highest bit.
};

// All that a round length is written with. 'u' is drawn as µ.
constexpr std::array kFont{
    Glyph{'0', {0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110}},
    Glyph{'1', {0b00100, 0b01100, 0b00100, 0b00100, 0b00100, 0b00100, 0b01110}},
    Glyph{'2', {0b01110, 0b10001, 0b00001, 0b00010, 0b00100, 0b01000, 0b11111}},
    Glyph{'5', {0b11111, 0b10000, 0b11110, 0b00001, 0b00001, 0b10001, 0b01110}},
    Glyph{'m', {0b00000, 0b00000, 0b11110, 0b10101, 0b10101, 0b10101, 0b10101}},
    Glyph{'n', {0b00000, 0b00000, 0b11110, 0b10001, 0b10001, 0b10001, 0b10001}},
    Glyph{'u', {0b00000, 0b00000, 0b10001, 0b10001, 0b10001, 0b10011, 0b11101, 0b10000, 0b10000}},
};

/// Whatever lies outside the picture is left out.
void fill(Image& picture, int left, int top, Size size, std::uint8_t level) {
    const auto [width, height] = picture.size;
    for (long plane = 0; plane < picture.count; ++plane) {
        for (long row = std::max(top, 0); row < std::min(top + size.height, height); ++row) {
            const auto line = picture.samples.begin() + (plane * height + row) * width;
            std::fill(line + std::clamp(left, 0, width), line + std::clamp(left + size.width, 0, width), level);
        }
    }
}

void drawLetter(Image& picture, char letter, int left, int top, int dot) {
    const auto* const glyph = std::ranges::find(kFont, letter, &Glyph::letter);
    for (int row = 0; glyph != kFont.end() && row < kGlyphHeight; ++row) {
        for (int column = 0; column < kGlyphWidth; ++column) {
            if ((glyph->rows.at(row) >> (kGlyphWidth - 1 - column) & 1) != 0) {
                fill(picture, left + column * dot, top + row * dot, {dot, dot}, 255);
            }
        }
    }
}

} // namespace

double scaleBarLength(double viewWidth) {
    const double most = viewWidth / 4;
    const double decade = std::pow(10, std::floor(std::log10(most)));
    for (const double factor : {5, 2}) {
        if (factor * decade <= most) {
            return rounded(factor * decade, 1);
        }
    }
    return rounded(decade, 1);
}

void drawScaleBar(Image& picture, double pitch) {
    const auto [width, height] = picture.size;
    const double length = scaleBarLength(width * pitch);
    std::string label = formatLength(length);
    label.insert(std::min(label.find_first_not_of("0125"), label.size()), 1, ' ');

    const int dot = std::max(1, std::min(width, height) / kPixelsPerDot);
    const int advance = (kGlyphWidth + 1) * dot;
    const auto bar = static_cast<int>(std::lround(length / pitch));
    const int text = static_cast<int>(label.size()) * advance - dot;
    const Size plate{std::max(bar, text) + 6 * dot, (kGlyphHeight + 9) * dot};
    const int left = width - plate.width - 4 * dot;
    const int top = height - plate.height - 4 * dot;
    fill(picture, left, top, plate, 0);
    fill(picture, left + (plate.width - bar) / 2, top + (kGlyphHeight + 4) * dot, {bar, 2 * dot}, 255);
    for (int column = left + (plate.width - text) / 2; const char letter : label) {
        drawLetter(picture, letter, column, top + 3 * dot, dot);
        column += advance;
    }
}

} // namespace zoneplate
