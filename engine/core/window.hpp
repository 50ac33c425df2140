#pragma once

#include "zoneplate/core/settings.hpp"

// Windows of a hologram. Their columns and rows are the panel's, counted from its top left corner.
namespace zoneplate {

/// From "2048x1024+512+0". Throws ParameterError.
Window parseWindow(std::string_view text);
std::string formatWindow(const Window& window);
/// From "4096x2048", or one side for both. Throws ParameterError.
Size parseTile(std::string_view text);

/// How many pieces cover a length.
template <class Number>
constexpr Number piecesOf(Number length, std::type_identity_t<Number> piece) {
    return (length + piece - 1) / piece;
}

/// Throws ParameterError unless the window lies within a hologram of this size.
void checkWindow(const Window& window, Size size);

/// Where the window lies in an image of this size that is flipped.
Window flipped(Window window, Size size, Flip flip);

/// Where the hologram lies on the panel that it is cut from.
Window placeOnPanel(const Parameters& parameters);

/// What makes the window a hologram of its own. Throws as checkWindow() does.
Parameters cutTo(Parameters parameters, const Window& window);
Settings cutTo(Settings settings, const Window& window);

} // namespace zoneplate
