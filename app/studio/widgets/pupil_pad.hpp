#pragma once

#include "model/session.hpp"

#include <QWidget>

namespace zoneplate::studio {

/// The viewing angle as a square, with the pupil in it. Dragging moves the pupil, and the wheel sizes it.
class PupilPad : public QWidget {
public:
    explicit PupilPad(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    [[nodiscard]] double pupil() const;
    /// In logical pixels: half the side of the square.
    [[nodiscard]] double reach() const { return width() / 2.0 - 2; }
    void lookFrom(QPointF place);

    Session& session_;
    std::optional<double> shownPupil_;
    Vec2 shownViewpoint_;
};

} // namespace zoneplate::studio
