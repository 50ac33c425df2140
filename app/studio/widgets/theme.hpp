#pragma once

#include <QPalette>

#include <cstdint>

namespace zoneplate::studio {

enum class Theme : std::uint8_t { Dark, Light };

/// Every colour comes from the palette, so widgets follow a change of theme by themselves.
void applyTheme(Theme theme);

// What the studio uses the palette's spare roles for.
inline constexpr QPalette::ColorRole kMuted = QPalette::PlaceholderText;
inline constexpr QPalette::ColorRole kBorder = QPalette::Mid;
inline constexpr QPalette::ColorRole kCanvas = QPalette::AlternateBase;
inline constexpr QPalette::ColorRole kAccent = QPalette::Link;
inline constexpr QPalette::ColorRole kWarning = QPalette::LinkVisited;
inline constexpr QPalette::ColorRole kDanger = QPalette::BrightText;

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, float share);

} // namespace zoneplate::studio
