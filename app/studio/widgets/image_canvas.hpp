#pragma once

#include "gl/plane_texture.hpp"
#include "model/picture.hpp"
#include "model/viewport.hpp"
#include "widgets/canvas.hpp"

#include <QTimer>

namespace zoneplate::studio {

class PictureRenderer;

/// Shows a picture, with panning, zooming and a readout under the pointer.
class ImageCanvas : public Canvas {
    Q_OBJECT

public:
    ImageCanvas();
    ~ImageCanvas() override;

    /// `panel` is the size that 1:1 refers to, which a preview's frame does not have.
    void setPicture(Picture picture, QSize panel, std::uint64_t hologram);
    /// In stops.
    void setExposure(double exposure);

    void fit();
    void zoomTo(double zoom);

    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    /// Across one logical pixel of the view. There must be a picture.
    [[nodiscard]] double metresPerPixel() const {
        return picture_.pitch.x * picture_.frame.size.width * devicePixelRatio() / viewport_.outline().width();
    }
    /// Whether everything that was asked for has been painted.
    [[nodiscard]] bool settled() const;
    /// Unset until a frame has been shown.
    [[nodiscard]] std::optional<Transfer> transfer() const;

Q_SIGNALS:
    void painted(std::uint64_t hologram);
    void zoomChanged();
    /// At these shares of the picture's width and height.
    void clicked(QPointF share);

protected:
    void createResources() override;
    void destroyResources() override;
    void draw() override;

    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void followSize();
    void regather();
    void gatherAWhile();
    void gatherStep();
    [[nodiscard]] bool hasWork() const;
    void updateReadout();
    [[nodiscard]] QPointF inDevicePixels(QPointF place) const { return place * devicePixelRatio(); }

    std::unique_ptr<PictureRenderer> renderer_;
    bool software_ = false;
    bool stale_ = false; ///< The picture or the viewport has changed since gathering began.
    bool unpainted_ = false;
    QTimer stepper_;

    Picture picture_;
    std::uint64_t hologram_ = 0;
    Viewport viewport_;
    double exposure_ = 0;

    Badge* readout_;
    std::optional<QPointF> pointer_;
    QPointF grip_;
    bool panning_ = false;
};

} // namespace zoneplate::studio
