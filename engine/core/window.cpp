#include "zoneplate/core/window.hpp"

#include "zoneplate/core/codecs.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"

#include <fmt/core.h>

namespace zoneplate {

Window parseWindow(std::string_view text) {
    try {
        const auto [size, left, top] = codec::cut(kLongestPanelSide).parse(text);
        return {left, top, size};
    } catch (const Error& error) {
        throw ParameterError("window", std::string("window: ") + error.what());
    }
}

std::string formatWindow(const Window& window) {
    return codec::cut(kLongestPanelSide).format({window.size, window.left, window.top});
}

Size parseTile(std::string_view text) {
    try {
        const bool square = text.find_first_not_of("0123456789") == std::string_view::npos;
        return codec::size(kLongestPanelSide).parse(square ? fmt::format("{0}x{0}", text) : std::string(text));
    } catch (const Error& error) {
        throw ParameterError("tile", std::string("tile: ") + error.what());
    }
}

void checkWindow(const Window& window, Size size) {
    if (std::min(window.left, window.top) < 0 || std::min(window.size.width, window.size.height) < 1 ||
        window.size.width > size.width - window.left || window.size.height > size.height - window.top) {
        throw ParameterError("window", fmt::format("window: {} does not lie within the hologram's {}x{} pixels",
                                                   formatWindow(window), size.width, size.height));
    }
}

Window flipped(Window window, Size size, Flip flip) {
    if (flip == Flip::Horizontal || flip == Flip::Both) {
        window.left = size.width - window.left - window.size.width;
    }
    if (flip == Flip::Vertical || flip == Flip::Both) {
        window.top = size.height - window.top - window.size.height;
    }
    return window;
}

Window placeOnPanel(const Parameters& parameters) {
    const Cut cut = cutOf(parameters);
    return {cut.left, cut.top, parameters.size};
}

Parameters cutTo(Parameters parameters, const Window& window) {
    checkWindow(window, parameters.size);
    const Cut cut = cutOf(parameters);
    parameters.size = window.size;
    parameters.cutFrom = {cut.panel, cut.left + window.left, cut.top + window.top};
    return parameters;
}

Settings cutTo(Settings settings, const Window& window) {
    const Parameters part = cutTo(settings.values(), window);
    for (const char* name : {"size", "cut-from"}) {
        settings.set(name, parameterSpec(name).format(part));
    }
    return settings;
}

} // namespace zoneplate
