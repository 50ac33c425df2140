#include "model/picture.hpp"

#include "model/text.hpp"

#include <QStringList>

#include <array>
#include <cmath>

namespace zoneplate::studio {
namespace {

QColor tintOf(Primary primary) {
    constexpr std::array kTints{Qt::red, Qt::green, Qt::blue, Qt::white};
    return kTints.at(static_cast<std::size_t>(primary));
}

Picture::Shrink shrinkFor(View view, Encoding encoding) {
    if (view == View::Spectrum || view == View::Reconstruction) {
        return Picture::Shrink::Mean;
    }
    const bool amplitude = view == View::Amplitude || (view == View::Encoded && encoding == Encoding::Amplitude);
    return amplitude ? Picture::Shrink::RootMeanSquare : Picture::Shrink::Sample;
}

QString showValue(View view, float value) {
    if (view == View::Phase) {
        return QString::number(value, 'f', 3) + " rad";
    }
    return view == View::Encoded ? QString::number(std::lround(value * kHighestLevel)) : QString::number(value, 'g', 4);
}

} // namespace

Picture::Picture(Frame shown, const Parameters& parameters, int channel)
    : frame(std::move(shown)), pitch{parameters.pitch.x * parameters.size.width / frame.size.width,
                                     parameters.pitch.y * parameters.size.height / frame.size.height},
      shrink(shrinkFor(frame.view, parameters.encoding)), white(frame.view == View::Phase ? 2 * kPi : frame.white) {
    const bool all = channel == kAllChannels && frame.planes > 1 && frame.view != View::Phase;
    for (const Channel& each : resolveOptics(parameters).channels) {
        if (all || each.index == std::clamp(channel, 0, frame.planes - 1)) {
            layers.push_back({each.index, each, tintOf(all ? each.primary : Primary::White)});
        }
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
        values << showValue(frame.view, frame.at(layer.plane, row, column));
    }
    return QString("Pixel %1, %2  ·  %3\n%4  %5")
        .arg(column)
        .arg(row)
        .arg(where, frame.view == View::Reconstruction ? "Intensity" : viewName(frame.view), values.join("  "));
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
