#include "widgets/canvas.hpp"

#include "model/text.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/core/error.hpp"

#include <QWheelEvent>

#include <cmath>

namespace zoneplate::studio {

Canvas::Canvas() : notice_(new Badge(*this, Qt::AlignCenter, kMuted)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(140, 90);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    const auto start = [this] {
        try {
            createResources();
        } catch (const Error& error) {
            setFailure(error.what());
        }
    };
    try {
        surface_ = Surface::create(*this, {start, [this] { destroyResources(); }, [this] { draw(); }});
        surface_->widget().setAttribute(Qt::WA_TransparentForMouseEvents);
        surface_->widget().lower();
    } catch (const Error& error) {
        setFailure(error.what());
    }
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

QImage Canvas::readBack() {
    return surface_ ? surface_->readBack() : QImage();
}

void Canvas::redraw() {
    if (surface_) {
        surface_->redraw();
    }
}

bool Canvas::event(QEvent* event) {
    const bool handled = QWidget::event(event);
    if (event->type() == QEvent::PaletteChange) {
        redraw();
    } else if (event->type() == QEvent::Resize && surface_) {
        surface_->widget().resize(size());
    }
    return handled;
}

double zoomFactor(const QWheelEvent& event) {
    constexpr double kNotchesToDouble = 3;
    return std::exp2(event.angleDelta().y() / (kNotchesToDouble * int{QWheelEvent::DefaultDeltasPerStep}));
}

} // namespace zoneplate::studio
