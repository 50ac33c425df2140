#include "widgets/merit_label.hpp"

#include "model/text.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/core/merits.hpp"
#include "zoneplate/pipeline/stage_inputs.hpp"

namespace zoneplate::studio {
namespace {

QString decibels(double ratio) {
    return QString::number(ratio, 'f', 1);
}

QString percent(double share) {
    return QString::number(100 * share, 'g', 3);
}

QString share(double value) {
    return QString::number(value, 'f', 3);
}

/// From the worst wavelength to the best.
template <class Figure>
QString spanOf(const std::vector<Quality>& quality, Figure figure, QString (*show)(double)) {
    const auto [worst, best] = std::ranges::minmax(quality, {}, figure);
    const QString low = show(std::invoke(figure, worst));
    const QString high = show(std::invoke(figure, best));
    return low == high ? low : MeritLabel::tr("%1 to %2").arg(low, high);
}

QString summaryOf(const Merit& merit) {
    if (merit.power.empty()) {
        return merit.failure.isEmpty() ? MeritLabel::tr("The complex field, before encoding")
                                       : asSentence(merit.failure);
    }
    QStringList parts;
    if (!merit.quality.empty()) {
        const QString kind = asSentence(panelKind(merit.request.parameters));
        parts << (isSpotArray(merit.quality)
                      ? MeritLabel::tr("%1 uniformity %2").arg(kind, spanOf(merit.quality, uniformityOf, share))
                      : MeritLabel::tr("%1 SNR %2 dB")
                            .arg(kind, spanOf(merit.quality, &Quality::signalToNoise, decibels)))
              << MeritLabel::tr("%1 efficiency %2%").arg(kind, spanOf(merit.quality, &Quality::efficiency, percent));
    }
    QStringList powers;
    for (const double power : merit.power) {
        powers << QString::number(power, 'g', 3);
    }
    return (parts << MeritLabel::tr("Laser power %1").arg(powers.join(" : "))).join("  ·  ");
}

QString detailsOf(const Merit& merit) {
    if (merit.power.empty()) {
        return merit.failure;
    }
    const Parameters& parameters = merit.request.parameters;
    QString text = MeritLabel::tr("Frame %1, on the %2 panel. Laser powers are relative to the "
                                  "strongest of the first frame.\n")
                       .arg(parameters.frame)
                       .arg(panelKind(parameters));
    for (std::size_t index = 0; index < merit.power.size(); ++index) {
        text += MeritLabel::tr("\n%1: power %2")
                    .arg(showLength(parameters.wavelengths.at(index), 5), QString::number(merit.power[index], 'g', 4));
        if (index < merit.quality.size()) {
            const Quality& each = merit.quality[index];
            text += isSpotArray(merit.quality)
                        ? MeritLabel::tr(", uniformity %1").arg(share(uniformityOf(each)))
                        : MeritLabel::tr(", signal-to-noise ratio %1 dB").arg(decibels(each.signalToNoise));
            text += MeritLabel::tr(", efficiency %1%").arg(percent(each.efficiency));
        }
    }
    return text;
}

} // namespace

MeritLabel::MeritLabel(Studio& studio) : session_(studio.session()) {
    setObjectName("merit");
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setContentsMargins(10, 0, 6, 3);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&studio, &Studio::measured, this, &MeritLabel::display);
    connect(&session_, &Session::changed, this, &MeritLabel::follow);
}

void MeritLabel::display(const Merit& merit) {
    measured_ = merit.request;
    setText(summaryOf(merit));
    setToolTip(toolTipOf(detailsOf(merit)));
    follow();
}

void MeritLabel::follow() {
    if (measured_ && measured_->source != session_.source()) {
        measured_.reset();
        clear();
        setToolTip({});
    }
    const Parameters& parameters = session_.parameters();
    const bool current = measured_ && hologramInputs(measured_->parameters) == hologramInputs(parameters) &&
                         measured_->parameters.simulate == parameters.simulate;
    if (const QPalette::ColorRole role = current ? QPalette::WindowText : kMuted; role != foregroundRole()) {
        setForegroundRole(role);
    }
}

} // namespace zoneplate::studio
