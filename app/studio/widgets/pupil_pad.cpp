#include "widgets/pupil_pad.hpp"

#include "widgets/canvas.hpp"
#include "widgets/flat_style.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/core/units.hpp"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr double kFirstPupil = 0.35;
constexpr double kSmallestPupil = 0.02;

std::string hundredths(double value) {
    return formatNumber(static_cast<double>(std::lround(100 * std::clamp(value, -1.0, 1.0))) / 100);
}

} // namespace

PupilPad::PupilPad(Session& session) : session_(session) {
    setObjectName("pupilPad");
    setAccessibleName(tr("Pupil"));
    setToolTip(toolTipOf(tr("Drag to look through a pupil from another side. The wheel changes its size, and with it "
                            "the depth of field. A right click takes it away.")));
    setFixedSize(QSize(1, 1) * fontMetrics().height() * 3.5);
    setCursor(Qt::CrossCursor);
    connect(&session, &Session::changed, this, [this] {
        const Parameters& parameters = session_.parameters();
        if (shownPupil_ != parameters.pupil || shownViewpoint_ != parameters.viewpoint) {
            shownPupil_ = parameters.pupil;
            shownViewpoint_ = parameters.viewpoint;
            update();
        }
    });
}

double PupilPad::pupil() const {
    return session_.parameters().pupil.value_or(kFirstPupil);
}

void PupilPad::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawPanel(painter, rect(), palette().color(kCanvas), palette().color(kBorder));
    if (!shownPupil_) {
        painter.setPen(palette().color(kMuted));
        painter.drawText(rect(), Qt::AlignCenter, tr("Pupil"));
        return;
    }
    // At a viewpoint of 1 the pupil touches the edge.
    const double radius = *shownPupil_ * reach();
    const QPointF centre =
        QRectF(rect()).center() + QPointF(shownViewpoint_.x, -shownViewpoint_.y) * (reach() - radius);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(kAccent));
    painter.setBrush(mixed(palette().color(kCanvas), palette().color(kAccent), 0.4F));
    painter.drawEllipse(centre, radius, radius);
}

void PupilPad::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        session_.beginDrag();
        lookFrom(event->position());
    } else if (event->button() == Qt::RightButton) {
        Settings settings = session_.settings();
        settings.unset("pupil");
        settings.unset("viewpoint");
        session_.edit(settings, tr("removal of the pupil"));
    }
}

void PupilPad::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        lookFrom(event->position());
    }
}

void PupilPad::mouseReleaseEvent(QMouseEvent* /*event*/) {
    session_.endDrag();
}

void PupilPad::wheelEvent(QWheelEvent* event) {
    session_.set("pupil", formatNumber(rounded(std::clamp(pupil() * zoomFactor(*event), kSmallestPupil, 1.0), 3)));
}

void PupilPad::lookFrom(QPointF place) {
    const QPointF viewpoint = (place - QRectF(rect()).center()) / std::max(1.0, reach() * (1 - pupil()));
    Settings settings = session_.settings();
    settings.set("pupil", formatNumber(pupil()));
    settings.set("viewpoint", hundredths(viewpoint.x()) + ',' + hundredths(-viewpoint.y()));
    session_.edit(settings, tr("move of the pupil"));
}

} // namespace zoneplate::studio
