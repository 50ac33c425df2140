#include "model/viewport.hpp"

#include <algorithm>
#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr double kLargestZoom = 64;

} // namespace

void Viewport::setImage(QSize size, double aspect) {
    const QSizeF image(size.width(), size.height() * aspect);
    if (image != image_) {
        image_ = image;
        fit();
    }
}

void Viewport::setView(QSize size) {
    view_ = size.expandedTo({1, 1});
    if (fitted_) {
        fit();
    }
}

void Viewport::fit() {
    fitted_ = true;
    zoom_ = fittingZoom();
    centre_ = {0.5, 0.5};
}

void Viewport::zoomTo(double zoom, QPointF anchor) {
    const QPointF fromCentre = anchor - QPointF(view_.width(), view_.height()) / 2;
    const double before = zoom_;
    zoom_ = std::clamp(zoom, std::min(1.0, fittingZoom() / 2), std::max(kLargestZoom, fittingZoom()));
    pan(fromCentre * (1 - zoom_ / before));
}

void Viewport::pan(QPointF step) {
    fitted_ = false;
    centre_ = {std::clamp(centre_.x() - step.x() / (zoom_ * image_.width()), 0.0, 1.0),
               std::clamp(centre_.y() - step.y() / (zoom_ * image_.height()), 0.0, 1.0)};
}

QRectF Viewport::outline() const {
    const QSizeF size = image_ * zoom_;
    return {QPointF(std::round(view_.width() / 2.0 - centre_.x() * size.width()),
                    std::round(view_.height() / 2.0 - centre_.y() * size.height())),
            size};
}

QPointF Viewport::share(QPointF place) const {
    const QRectF image = outline();
    return {(place.x() - image.left()) / image.width(), (place.y() - image.top()) / image.height()};
}

double Viewport::fittingZoom() const {
    return std::min(view_.width() / image_.width(), view_.height() / image_.height());
}

} // namespace zoneplate::studio
