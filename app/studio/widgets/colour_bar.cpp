#include "widgets/colour_bar.hpp"

#include "widgets/beat.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/scene/colour.hpp"

#include <QPainter>

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr int kRampWidth = 9;

QColor inkOf(const QColor& tint, const QPalette& palette) {
    return tint == Qt::white ? palette.color(kMuted) : mixed(tint, QColor(0x8090a0), 0.4F);
}

} // namespace

ColourBar::ColourBar() {
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    setFont(small);
    setToolTip(toolTipOf(tr("The colour scale, and how many pixels have each value (on a square-root scale).")));
}

void ColourBar::display(const Picture& picture, double exposure) {
    picture_ = picture;
    picture_.frame.samples.reset();
    top_ = picture.white / std::exp2(exposure);
    updateSoon(*this);
}

QSize ColourBar::sizeHint() const {
    return {fontMetrics().horizontalAdvance("8.8e+88") + 12, 90};
}

double ColourBar::levelOf(double value) const {
    const double share = top_ > 0 ? std::clamp(value / top_, 0.0, 1.0) : 0;
    if (picture_.shrink != Picture::Shrink::Mean) {
        return share;
    }
    return srgbFromLinear(static_cast<float>(share));
}

QString ColourBar::labelOf(double value) const {
    if (value == 0) {
        return "0";
    }
    if (picture_.frame.view == View::Phase) {
        return "2π";
    }
    if (picture_.frame.view == View::Encoded) {
        return picture_.level(value);
    }
    return QString::number(value, 'g', value >= 100 && value < 1000 ? 3 : 2);
}

void ColourBar::drawHistogram(QPainter& painter, const QRectF& area, const Picture::Layer& layer) const {
    if (std::cmp_greater_equal(layer.plane, picture_.frame.histograms.size())) {
        return;
    }
    const Histogram& histogram = picture_.frame.histograms[layer.plane];
    const double binWidth = (histogram.high - histogram.low) / static_cast<double>(histogram.counts.size());
    // The first bin holds the black background and the last all highlights. They must not dwarf the others.
    const auto tallest = std::max_element(histogram.counts.begin() + 1, histogram.counts.end() - 1);
    const auto yOf = [&](double value) { return area.bottom() - area.height() * levelOf(value); };
    QPolygonF outline{{area.left(), yOf(histogram.low)}};
    double low = histogram.low;
    for (const std::uint64_t count : histogram.counts) {
        const double share = std::min(1.0, static_cast<double>(count) / static_cast<double>(*tallest + 1));
        const double x = area.left() + area.width() * std::sqrt(share);
        outline << QPointF(x, yOf(low)) << QPointF(x, yOf(low + binWidth));
        low += binWidth;
        if (low >= top_) {
            break;
        }
    }
    outline << QPointF(area.left(), yOf(low));
    QColor ink = inkOf(layer.tint, palette());
    ink.setAlphaF(0.5F);
    painter.setBrush(ink);
    painter.drawPolygon(outline);
}

void ColourBar::paintEvent(QPaintEvent* /*event*/) {
    if (picture_.empty()) {
        return;
    }
    QPainter painter(this);
    const int line = fontMetrics().height() + 4;
    const QRect inner = rect().adjusted(6, 0, -4, 0);
    const QRect ramp(inner.left(), line, kRampWidth, height() - 2 * line);
    painter.drawImage(ramp, colourRamp(picture_.map).transformed(QTransform().rotate(-90)));
    painter.setPen(palette().color(kBorder));
    painter.drawRect(ramp.adjusted(0, 0, -1, -1));
    painter.setPen(palette().color(kMuted));
    painter.drawText(inner.adjusted(0, 2, 0, 0), Qt::AlignTop, labelOf(top_));
    painter.drawText(inner.adjusted(0, 0, 0, -2), Qt::AlignBottom, labelOf(0));

    painter.setPen(Qt::NoPen);
    for (const Picture::Layer& layer : picture_.layers) {
        drawHistogram(painter, QRect(QPoint(ramp.right() + 3, ramp.top()), QPoint(inner.right(), ramp.bottom())),
                      layer);
    }
}

} // namespace zoneplate::studio
