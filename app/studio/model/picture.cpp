#include "model/picture.hpp"

#include "model/shown_optics.hpp"
#include "model/text.hpp"
#include "zoneplate/core/recipe.hpp"

#include <QStringList>

#include <array>
#include <cmath>

namespace zoneplate::studio {
namespace {

QColor tintOf(Primary primary) {
    constexpr std::array kTints{Qt::red, Qt::green, Qt::blue, Qt::white};
    return kTints.at(static_cast<std::size_t>(primary));
}

Picture::Shrink shrinkFor(View view, bool phasePanel) {
    if (view == View::Spectrum || view == View::Reconstruction) {
        return Picture::Shrink::Mean;
    }
    const bool amplitude = view == View::Amplitude || (view == View::Encoded && !phasePanel);
    return amplitude ? Picture::Shrink::RootMeanSquare : Picture::Shrink::Sample;
}

Vec2 pitchOf(const Frame& frame, const Parameters& parameters) {
    const Vec2 full = frame.view == View::Reconstruction ? picturePitch(parameters) : parameters.pitch;
    return {full.x * parameters.size.width / frame.size.width, full.y * parameters.size.height / frame.size.height};
}

QString showPhase(double radians) {
    return QString::number(radians, 'f', 3) + " rad";
}

QString showValue(const Picture& picture, float value) {
    if (picture.frame.view != View::Encoded) {
        return picture.frame.view == View::Phase ? showPhase(value) : QString::number(value, 'g', 4);
    }
    if (picture.layers.size() > 1) {
        return picture.level(value);
    }
    // The highest level of a phase panel is one step short of a turn.
    const double highest = highestLevel(picture.bits);
    const double even = picture.bits == Bits::Float || !picture.phasePanel ? value : value * highest / (highest + 1);
    const double shown = picture.levelValues.empty() ? even : picture.levelValues.at(std::lround(value * highest));
    return QString("%1 (%2)").arg(picture.level(value), picture.phasePanel
                                                            ? showPhase(2 * kPi * shown)
                                                            : "amplitude " + QString::number(shown, 'f', 3));
}

} // namespace

Picture::Picture(Frame shown, const Parameters& parameters, int channel)
    : frame(std::move(shown)), pitch(pitchOf(frame, parameters)), bits(parameters.bits),
      phasePanel(recipeOf(parameters.encoding).phasePanel), shrink(shrinkFor(frame.view, phasePanel)),
      white(frame.view == View::Phase ? 2 * kPi : frame.white) {
    const bool all = channel == kAllChannels && frame.planes > 1 && frame.view != View::Phase;
    for (const Channel& each : shownOptics(parameters).channels) {
        if (all || each.index == std::clamp(channel, 0, frame.planes - 1)) {
            layers.push_back({each.index, each, tintOf(all ? each.primary : Primary::White)});
        }
    }
    if (frame.view == View::Encoded && layers.size() == 1) {
        levelValues = shownLevels(parameters, parameters.wavelengths.at(layers.front().plane));
    }
    if (frame.view == View::Phase) {
        map = ColourMap::Cyclic;
    } else if (!all && (frame.view == View::Amplitude || frame.view == View::Spectrum)) {
        map = ColourMap::Ember;
    }
}

QString Picture::readout(QPointF share) const {
    if (empty() || share.x() < 0 || share.x() >= 1 || share.y() < 0 || share.y() >= 1) {
        return {};
    }
    const auto column = static_cast<int>(share.x() * frame.size.width);
    const auto row = static_cast<int>(share.y() * frame.size.height);
    const int right = column - frame.size.width / 2;
    const int up = frame.size.height / 2 - row;
    QString where = showLengths({right * pitch.x, up * pitch.y}, ", ");
    if (frame.view == View::Spectrum) {
        where = QString("%1, %2 cycles/mm")
                    .arg(right / (frame.size.width * pitch.x * 1000), 0, 'f', 1)
                    .arg(up / (frame.size.height * pitch.y * 1000), 0, 'f', 1);
    }
    QStringList values;
    for (const Layer& layer : layers) {
        values << showValue(*this, frame.at(layer.plane, row, column));
    }
    return QString("Pixel %1, %2  ·  %3\n%4  %5")
        .arg(column)
        .arg(row)
        .arg(where, frame.view == View::Reconstruction ? "Intensity" : viewName(frame.view), values.join("  "));
}

QString Picture::level(double value) const {
    return bits == Bits::Float ? QString::number(value, 'g', 6)
                               : QString::number(std::lround(value * highestLevel(bits)));
}

Vec2 Picture::place(QPointF share) const {
    const Size centre{frame.size.width / 2, frame.size.height / 2};
    return {(share.x() * frame.size.width - 0.5 - centre.width) * pitch.x,
            (centre.height + 0.5 - share.y() * frame.size.height) * pitch.y};
}

QString viewName(View view) {
    constexpr std::array kNames{"Phase", "Amplitude", "Spectrum", "Encoded", "Reconstruction"};
    return kNames.at(static_cast<std::size_t>(view));
}

} // namespace zoneplate::studio
