#include "widgets/scale_bar.hpp"

#include "model/text.hpp"
#include "widgets/image_canvas.hpp"
#include "zoneplate/pipeline/scale_bar.hpp"

#include <QPainter>

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr int kMargin = 7;
constexpr double kWidestView = 480; // Logical pixels. A wider view would get a bar that hides too much.

} // namespace

ScaleBar::ScaleBar(ImageCanvas& canvas)
    : Badge(canvas, Qt::AlignRight | Qt::AlignBottom, QPalette::WindowText), canvas_(canvas) {
    setObjectName("scaleBar");
    connect(&canvas, &ImageCanvas::zoomChanged, this, &ScaleBar::follow, Qt::QueuedConnection);
}

void ScaleBar::follow() {
    if (canvas_.picture().empty()) {
        display({});
        return;
    }
    const double metresPerPixel = canvas_.metresPerPixel();
    const double metres = scaleBarLength(metresPerPixel * std::min<double>(canvas_.width(), kWidestView));
    if (std::abs(metres / metresPerPixel - length_) > 0.01) {
        length_ = metres / metresPerPixel;
        setContentsMargins(static_cast<int>(length_) + 2 * kMargin, 3, kMargin, 3);
        display({}); // A badge takes its size and place when its text changes.
    }
    display(showLength(metres));
}

void ScaleBar::paintEvent(QPaintEvent* event) {
    Badge::paintEvent(event);
    QPainter(this).fillRect(QRectF(kMargin, height() / 2.0 - 1.5, length_, 3), palette().color(foregroundRole()));
}

} // namespace zoneplate::studio
