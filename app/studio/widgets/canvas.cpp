#include "widgets/canvas.hpp"

#include "model/text.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/core/error.hpp"

#include <QOpenGLContext>
#include <QWheelEvent>

#include <cmath>

namespace zoneplate::studio {

Canvas::Canvas() : notice_(new Badge(*this, Qt::AlignCenter, kMuted)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(140, 90);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Canvas::setPlaceholder(const QString& text) {
    placeholder_ = text;
    notice_->display(failure_.isEmpty() ? placeholder_ : asSentence(failure_));
}

void Canvas::setFailure(const QString& cause) {
    if (std::exchange(failure_, cause) != cause) {
        // Not at once: this may be called in the middle of painting.
        QMetaObject::invokeMethod(this, [this] { setPlaceholder(placeholder_); }, Qt::QueuedConnection);
    }
}

void Canvas::initializeGL() {
    contextEnding_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::release);
    try {
        createResources();
    } catch (const Error& error) {
        setFailure(error.what());
    }
}

void Canvas::release() {
    if (disconnect(contextEnding_)) {
        makeCurrent();
        destroyResources();
        doneCurrent();
    }
}

bool Canvas::event(QEvent* event) {
    const bool handled = QOpenGLWidget::event(event);
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        Q_EMIT visibilityChanged();
    }
    return handled;
}

double zoomFactor(const QWheelEvent& event) {
    constexpr double kNotchesToDouble = 3;
    return std::exp2(event.angleDelta().y() / (kNotchesToDouble * int{QWheelEvent::DefaultDeltasPerStep}));
}

} // namespace zoneplate::studio
