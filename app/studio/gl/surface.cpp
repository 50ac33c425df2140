#include "gl/surface.hpp"

#include "gl/gl.hpp"
#include "zoneplate/core/error.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLWidget>
#include <QPainter>

namespace zoneplate::studio {
namespace {

class DirectSurface final : public QOpenGLWidget, public Surface {
public:
    DirectSurface(QWidget& parent, Client client) : QOpenGLWidget(&parent), client_(std::move(client)) {
        setAttribute(Qt::WA_OpaquePaintEvent); // Or the window would paint its background under it.
    }

    ~DirectSurface() override { stop(); }

    QWidget& widget() override { return *this; }
    void bind() override { makeCurrent(); }
    void redraw() override { update(); }
    QImage readBack() override { return grabFramebuffer(); }

protected:
    void initializeGL() override {
        contextEnding_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &DirectSurface::stop);
        client_.start();
    }

    void paintGL() override { client_.draw(); }

private:
    void stop() {
        if (disconnect(contextEnding_)) {
            makeCurrent();
            client_.stop();
            doneCurrent();
        }
    }

    Client client_;
    QMetaObject::Connection contextEnding_;
};

class CopiedSurface final : public QWidget, public Surface {
public:
    CopiedSurface(QWidget& parent, Client client) : QWidget(&parent), client_(std::move(client)) {
        setAttribute(Qt::WA_OpaquePaintEvent);
        offscreen_.create();
        if (!context_.create() || !context_.makeCurrent(&offscreen_)) {
            throw DeviceError("OpenGL cannot make a context for the view");
        }
    }

    ~CopiedSurface() override {
        context_.makeCurrent(&offscreen_);
        client_.stop();
        framebuffer_.reset();
    }

    QWidget& widget() override { return *this; }

    void bind() override {
        context_.makeCurrent(&offscreen_);
        if (!framebuffer_ || framebuffer_->size() != pixels()) {
            framebuffer_.emplace(pixels(), QOpenGLFramebufferObject::CombinedDepthStencil);
        }
        framebuffer_->bind();
    }

    void redraw() override {
        stale_ = true;
        update();
    }

    QImage readBack() override {
        bind();
        if (!std::exchange(started_, true)) {
            client_.start();
            bind();
        }
        const QSize size = pixels();
        gl().glViewport(0, 0, size.width(), size.height());
        client_.draw();
        QImage image(size, QImage::Format_RGBX8888);
        gl().glReadPixels(0, 0, size.width(), size.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
        image.mirror();
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (std::exchange(stale_, false) || image_.size() != pixels()) {
            image_ = readBack();
        }
        QPainter(this).drawImage(0, 0, image_);
    }

private:
    [[nodiscard]] QSize pixels() const { return (size() * devicePixelRatio()).expandedTo({1, 1}); }

    Client client_;
    QOffscreenSurface offscreen_;
    QOpenGLContext context_;
    std::optional<QOpenGLFramebufferObject> framebuffer_;
    QImage image_;
    bool started_ = false;
    bool stale_ = true;
};

} // namespace

std::unique_ptr<Surface> Surface::create(QWidget& parent, Client client) {
    if (openGlRenderer().isEmpty()) {
        throw DeviceError("the views need OpenGL 3.3, which this display does not offer; exporting still works");
    }
    if (drawsInSoftware()) {
        return std::make_unique<CopiedSurface>(parent, std::move(client));
    }
    return std::make_unique<DirectSurface>(parent, std::move(client));
}

} // namespace zoneplate::studio
