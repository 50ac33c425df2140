#include "widgets/live_plot.hpp"

#include "model/device_watch.hpp"
#include "widgets/flat_style.hpp"
#include "widgets/theme.hpp"

#include <QPainter>

namespace zoneplate::studio {
namespace {

constexpr std::size_t kSamples = std::chrono::minutes(1) / DeviceWatch::kSamplePeriod;

} // namespace

LivePlot::LivePlot(QString title) : title_(std::move(title)) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    clear();
}

void LivePlot::append(double share, const QString& text) {
    shares_.push_back(std::clamp(share, 0.0, 1.0));
    if (shares_.size() > kSamples) {
        shares_.pop_front();
    }
    text_ = text;
    show();
    update();
}

void LivePlot::clear() {
    shares_.clear();
    hide();
}

QSize LivePlot::sizeHint() const {
    return {120, fontMetrics().height() + 52};
}

void LivePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect inner = rect().adjusted(10, 6, -10, 0);
    painter.setPen(palette().color(kMuted));
    painter.drawText(inner, Qt::AlignLeft, title_);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(inner, Qt::AlignRight, text_);

    const QRectF frame = inner.adjusted(0, fontMetrics().height() + 3, 0, 0);
    drawPanel(painter, frame, palette().color(QPalette::Base), palette().color(kBorder));
    const QRectF area = frame.adjusted(2, 3, -2, -2);
    QPolygonF curve;
    for (auto age = static_cast<double>(shares_.size()); const double share : shares_) {
        curve << QPointF(area.right() - area.width() * --age / (kSamples - 1), area.bottom() - area.height() * share);
    }
    if (curve.isEmpty()) {
        return;
    }
    QColor ink = palette().color(kAccent);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(ink);
    painter.drawPolyline(curve);
    curve << area.bottomRight() << QPointF(curve.front().x(), area.bottom());
    ink.setAlphaF(0.2F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawPolygon(curve);
}

} // namespace zoneplate::studio
