#pragma once

#include "model/colour_map.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/pipeline/frame.hpp"

#include <QColor>

namespace zoneplate::studio {

inline constexpr int kAllChannels = -1;

/// A frame, and the rules by which its numbers become colours.
struct Picture {
    /// How the pixels under one screen pixel become one value.
    enum class Shrink : std::uint8_t {
        Sample,         ///< Phases have no mean.
        Mean,           ///< For values that are light.
        RootMeanSquare, ///< For amplitudes, whose squares are light.
    };

    struct Layer {
        int plane = 0;
        Channel channel;
        QColor tint; ///< The primaries that it adds to.
    };

    Picture() = default;
    /// `channel` is a plane, or kAllChannels.
    Picture(Frame shown, const Parameters& parameters, int channel);

    [[nodiscard]] bool empty() const { return layers.empty(); }
    /// The pixel at these shares of the width and height, and its values, in a line or two.
    [[nodiscard]] QString readout(QPointF share) const;
    /// A value of the encoded view, as the exported file holds it.
    [[nodiscard]] QString level(double value) const;
    /// The place from the optical axis, in metres, of these shares of the width and height.
    [[nodiscard]] Vec2 place(QPointF share) const;

    Frame frame;
    Vec2 pitch; ///< Of the frame's own pixels, which in a preview are not the panel's.
    std::vector<Layer> layers;
    Bits bits = Bits::Eight;
    bool phasePanel = false;
    std::vector<double> levelValues; ///< The turns or amplitudes of a calibrated panel's levels, for the first layer.
    Shrink shrink = Shrink::Sample;
    ColourMap map = ColourMap::None;
    double white = 1; ///< The value at the top of the scale, before any exposure of the view's own.
};

QString viewName(View view);

} // namespace zoneplate::studio
