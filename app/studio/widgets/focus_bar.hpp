#pragma once

#include "model/studio.hpp"

#include <QLabel>
#include <QToolButton>

namespace zoneplate::studio {

class ImageCanvas;
class DepthSlider;

/// Focuses the reconstruction: with a slider that shows where the points lie, or by a click on the picture.
class FocusBar : public QWidget {
    Q_OBJECT

public:
    FocusBar(Studio& studio, ImageCanvas& reconstruction);

private:
    void follow();
    void focusAt(double depth);
    void focusOnPicture(QPointF share);

    Studio& studio_;
    ImageCanvas& reconstruction_;
    DepthSlider* slider_;
    QLabel* value_;
    QToolButton* automatic_;
    double nearest_ = 0; ///< The depths at the slider's ends.
    double farthest_ = 1;
};

} // namespace zoneplate::studio
