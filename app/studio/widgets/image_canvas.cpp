#include "widgets/image_canvas.hpp"

#include "gl/picture_renderer.hpp"
#include "model/background.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/core/error.hpp"

#include <QApplication>
#include <QMouseEvent>

namespace zoneplate::studio {
namespace {

// Software OpenGL gathers for this long at a time, with the window's events in between.
constexpr std::chrono::milliseconds kSoftwareTurn{5};

} // namespace

ImageCanvas::ImageCanvas() : readout_(new Badge(*this, Qt::AlignLeft | Qt::AlignBottom, QPalette::WindowText)) {
    readout_->setObjectName("readout");
    setCursor(Qt::CrossCursor);
    stepper_.setSingleShot(true);
    connect(&stepper_, &QTimer::timeout, this, &ImageCanvas::gatherAWhile);
}

ImageCanvas::~ImageCanvas() {
    release();
}

void ImageCanvas::setPicture(Picture picture, QSize panel, std::uint64_t hologram) {
    picture_ = std::move(picture);
    hologram_ = hologram;
    if (!picture_.empty()) {
        // The reconstruction is a scene, and keeps its shape. The other views are arrays of pixels.
        const Size size = picture_.frame.size;
        const Vec2 pitch{picture_.pitch.x * size.width / panel.width(),
                         picture_.pitch.y * size.height / panel.height()};
        const double aspect = std::round(1e6 * pitch.y / pitch.x) / 1e6;
        viewport_.setImage(panel, picture_.frame.view == View::Reconstruction ? aspect : 1);
    }
    regather();
}

void ImageCanvas::setExposure(double exposure) {
    if (std::exchange(exposure_, exposure) != exposure) {
        unpainted_ = true;
        redraw();
    }
}

void ImageCanvas::fit() {
    viewport_.fit();
    regather();
}

void ImageCanvas::zoomTo(double zoom) {
    viewport_.zoomTo(zoom, inDevicePixels(pointer_.value_or(QRectF(rect()).center())));
    regather();
}

bool ImageCanvas::settled() const {
    return !isVisible() || !renderer_ || !(unpainted_ || hasWork());
}

std::optional<Transfer> ImageCanvas::transfer() const {
    return renderer_ ? renderer_->transfer() : std::nullopt;
}

void ImageCanvas::regather() {
    stale_ = true;
    if (software_) {
        stepper_.start();
    } else {
        redraw();
    }
    updateReadout();
    Q_EMIT zoomChanged();
}

void ImageCanvas::gatherAWhile() {
    if (!renderer_) {
        return;
    }
    bind();
    const auto deadline = Clock::now() + kSoftwareTurn;
    while (!unpainted_ && hasWork() && Clock::now() < deadline) {
        gatherStep();
        gl().glFinish();
    }
    if (unpainted_) {
        redraw();
    } else if (hasWork()) {
        stepper_.start();
    }
}

void ImageCanvas::gatherStep() {
    if (!renderer_->gathering()) {
        stale_ = false;
        renderer_->begin({picture_, viewport_.view(), viewport_.outline(), hologram_});
    }
    try {
        renderer_->step();
        if (renderer_->gathering()) {
            return;
        }
        setFailure({});
    } catch (const std::exception& error) {
        setFailure(explain(error));
    }
    unpainted_ = true;
}

bool ImageCanvas::hasWork() const {
    return stale_ || renderer_->gathering();
}

void ImageCanvas::createResources() {
    software_ = drawsInSoftware();
    renderer_ = std::make_unique<PictureRenderer>();
    stale_ = true;
}

void ImageCanvas::destroyResources() {
    renderer_.reset();
}

void ImageCanvas::resizeEvent(QResizeEvent* /*event*/) {
    followSize();
}

void ImageCanvas::followSize() {
    if (const QSize pixels = size() * devicePixelRatio(); pixels != viewport_.view()) {
        viewport_.setView(pixels);
        regather();
    }
}

void ImageCanvas::draw() {
    if (!renderer_) {
        return;
    }
    followSize(); // Moving to a screen with another ratio brings no resize event.
    while (!software_ && hasWork()) {
        gatherStep();
    }
    bind();
    renderer_->develop(viewport_.view(), exposure_, palette().color(kCanvas));
    unpainted_ = false;
    if (hasWork()) {
        stepper_.start();
    }
    if (!renderer_->shown().picture.empty()) {
        Q_EMIT painted(renderer_->shown().hologram);
    }
}

void ImageCanvas::updateReadout() {
    try {
        readout_->display(pointer_ && !panning_ ? picture_.readout(viewport_.share(inDevicePixels(*pointer_))) : "");
    } catch (const DeviceError& error) {
        readout_->display(error.what());
    }
}

void ImageCanvas::mousePressEvent(QMouseEvent* event) {
    grip_ = event->position();
}

void ImageCanvas::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    const QPointF step = event->position() - grip_;
    if (event->buttons() != Qt::NoButton && (panning_ || step.manhattanLength() >= QApplication::startDragDistance())) {
        panning_ = true;
        grip_ = event->position();
        viewport_.pan(inDevicePixels(step));
        regather();
    } else {
        updateReadout();
    }
}

void ImageCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(panning_, false) && event->button() == Qt::LeftButton && !picture_.empty()) {
        Q_EMIT clicked(viewport_.share(inDevicePixels(event->position())));
    }
}

void ImageCanvas::wheelEvent(QWheelEvent* event) {
    pointer_ = event->position();
    zoomTo(viewport_.zoom() * zoomFactor(*event));
}

void ImageCanvas::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    updateReadout();
}

} // namespace zoneplate::studio
