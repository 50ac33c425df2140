#include "widgets/convergence_plot.hpp"

#include "widgets/flat_style.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"

#include <QPainter>

namespace zoneplate::studio {

ConvergencePlot::ConvergencePlot(Studio& studio) {
    setObjectName("convergence");
    setAccessibleName(tr("Convergence"));
    setToolTip(
        toolTipOf(tr("The spots' uniformity and efficiency after each round, with a curve for each wavelength.")));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();
    connect(&studio, &Studio::measured, this, [this](const Merit& merit) {
        quality_ = merit.quality;
        std::erase_if(quality_, [](const Quality& each) { return each.rounds.empty(); });
        setVisible(!quality_.empty());
        update();
    });
    connect(&studio.session(), &Session::replaced, this, &QWidget::hide);
}

QSize ConvergencePlot::sizeHint() const {
    return {160, 9 * fontMetrics().height()};
}

void ConvergencePlot::paintEvent(QPaintEvent* /*event*/) {
    if (quality_.empty()) {
        return;
    }
    QPainter painter(this);
    const int line = fontMetrics().height();
    const QRect inner = rect().adjusted(10, 8, -10, 0);
    const QRect frame = inner.adjusted(fontMetrics().horizontalAdvance("0.5 "), line + 3, 0, -line - 2);
    const QRectF area = frame.adjusted(3, 4, -3, -4);
    drawPanel(painter, frame, palette().color(QPalette::Base), palette().color(kBorder));
    painter.setPen(palette().color(kBorder));
    painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()));

    painter.setPen(palette().color(kMuted));
    const QRect scale(inner.left(), frame.top(), frame.left() - inner.left() - 4, frame.height());
    painter.drawText(scale, Qt::AlignRight | Qt::AlignTop, "1");
    painter.drawText(scale, Qt::AlignRight | Qt::AlignVCenter, "0.5");
    painter.drawText(scale, Qt::AlignRight | Qt::AlignBottom, "0");
    const QRect text(frame.left(), inner.top(), frame.width(), inner.height());
    painter.drawText(text, Qt::AlignLeft | Qt::AlignBottom, tr("Round 1"));
    painter.drawText(text, Qt::AlignRight | Qt::AlignBottom, QString::number(quality_.front().rounds.size()));

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen({palette().color(kWarning), 1.5});
    painter.drawText(text, Qt::AlignRight, tr("Efficiency"));
    drawCurves(painter, area, &SpotFigures::efficiency);
    painter.setPen({palette().color(kAccent), 1.5});
    painter.drawText(text, Qt::AlignLeft, tr("Uniformity"));
    drawCurves(painter, area, &SpotFigures::uniformity);
}

void ConvergencePlot::drawCurves(QPainter& painter, const QRectF& area, double SpotFigures::* figure) const {
    for (const Quality& each : quality_) {
        const double step = area.width() / std::max(1.0, static_cast<double>(each.rounds.size()) - 1);
        QPolygonF curve;
        for (double round = 0; const SpotFigures& figures : each.rounds) {
            curve << QPointF(area.left() + step * round++, area.bottom() - area.height() * figures.*figure);
        }
        painter.drawPolyline(curve);
        painter.drawEllipse(curve.back(), 1, 1);
    }
}

} // namespace zoneplate::studio
