#pragma once

#include <QRectF>

namespace zoneplate::studio {

/// Where an image lies in a view. The view is measured in device pixels, so that 1:1 is exact on any screen.
class Viewport {
public:
    /// `aspect` is the height of one of the image's pixels over its width.
    void setImage(QSize size, double aspect);
    void setView(QSize size);

    void fit();
    /// Sets the device pixels across one image pixel, and leaves what is at `anchor` there.
    void zoomTo(double zoom, QPointF anchor);
    void pan(QPointF step);

    [[nodiscard]] bool fitted() const { return fitted_; }
    [[nodiscard]] double zoom() const { return zoom_; }
    [[nodiscard]] QSize view() const { return view_; }
    /// The image's outline. Its corner lies on a whole pixel.
    [[nodiscard]] QRectF outline() const;
    /// A place in the view as shares of the image's width and height, from its top left corner.
    [[nodiscard]] QPointF share(QPointF place) const;

private:
    [[nodiscard]] double fittingZoom() const;

    QSizeF image_{1, 1};
    QSize view_{1, 1};
    QPointF centre_{0.5, 0.5}; ///< The share of the image in the middle of the view.
    double zoom_ = 1;
    bool fitted_ = true;
};

} // namespace zoneplate::studio
