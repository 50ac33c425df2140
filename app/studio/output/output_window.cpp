#include "output/output_window.hpp"

#include <QCursor>
#include <QGuiApplication>
#include <QPainter>
#include <QScreen>

namespace zoneplate::studio {

OutputWindow::OutputWindow(QScreen& screen) {
    // An X11 window manager may choose another screen, or lay its own panels over a window that has no focus.
    const bool unmanaged = QGuiApplication::platformName() == "xcb";
    setFlags(Qt::Window | Qt::FramelessWindowHint | Qt::WindowDoesNotAcceptFocus |
             (unmanaged ? Qt::BypassWindowManagerHint : Qt::WindowStaysOnTopHint));
    setObjectName("liveOutput");
    setTitle(tr("Live output"));
    setCursor(Qt::BlankCursor);
    setScreen(&screen);
    setGeometry(screen.geometry());
    if (!unmanaged) {
        setWindowStates(Qt::WindowFullScreen);
    }
    connect(&screen, &QScreen::geometryChanged, this, qOverload<const QRect&>(&QWindow::setGeometry));
    setVisible(true);
}

void OutputWindow::display(const QImage& image) {
    if (image.cacheKey() != image_.cacheKey()) {
        image_ = image;
        update();
    }
}

void OutputWindow::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(QRect({}, size() + QSize(1, 1)), Qt::black);
    painter.setTransform(painter.deviceTransform().inverted());
    painter.drawImage(0, 0, image_);
}

} // namespace zoneplate::studio
