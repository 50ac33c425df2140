#include "widgets/parts.hpp"

#include "model/session.hpp"
#include "widgets/flat_style.hpp"
#include "widgets/theme.hpp"

#include <QAction>
#include <QEvent>
#include <QPainter>

namespace zoneplate::studio {
namespace {

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        const bool stray = event->type() == QEvent::Wheel && !qobject_cast<QWidget*>(watched)->hasFocus();
        if (stray) {
            event->ignore();
        }
        return stray;
    }
};

} // namespace

QLabel* plainLabel(const QString& text, QPalette::ColorRole colour) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setForegroundRole(colour);
    return label;
}

QFont headingFont() {
    QFont font;
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * 0.85);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.6);
    return font;
}

QLabel* heading(const QString& text) {
    QLabel* label = plainLabel(text.toUpper(), kAccent);
    label->setFont(headingFont());
    label->setContentsMargins(0, 10, 0, 1);
    return label;
}

QString toolTipOf(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QToolButton* flatButton(const QString& text, const QString& toolTip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(toolTipOf(toolTip));
    button->setAutoRaise(true);
    return button;
}

QToolButton* actionButton(QWidget& scope, const QString& text, const QString& help, const QKeySequence& keys) {
    auto* action = new QAction(text, &scope);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setToolTip(toolTipOf(help + " (" + keys.toString(QKeySequence::NativeText) + ')'));
    scope.addAction(action);
    QToolButton* button = flatButton({}, {});
    button->setDefaultAction(action);
    return button;
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

void ignoreStrayWheel(QWidget& control) {
    control.setFocusPolicy(Qt::StrongFocus);
    control.installEventFilter(new WheelGuard(&control));
}

UndoableSlider::UndoableSlider(Session& session) : QSlider(Qt::Horizontal), session_(session) {}

void UndoableSlider::mousePressEvent(QMouseEvent* event) {
    session_.beginDrag(); // The press itself may move the handle, before sliderPressed() is sent.
    QSlider::mousePressEvent(event);
    if (!isSliderDown()) {
        session_.endDrag();
    }
}

void UndoableSlider::mouseReleaseEvent(QMouseEvent* event) {
    QSlider::mouseReleaseEvent(event);
    session_.endDrag();
}

Badge::Badge(QWidget& view, Qt::Alignment corner, QPalette::ColorRole colour) : QLabel(&view), corner_(corner) {
    setTextFormat(Qt::PlainText);
    setForegroundRole(colour);
    setContentsMargins(7, 3, 7, 3);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    view.installEventFilter(this);
}

void Badge::display(const QString& text) {
    if (text != this->text()) {
        setText(text);
        place();
        setVisible(!text.isEmpty());
    }
}

bool Badge::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void Badge::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    drawPanel(painter, rect(), palette().color(QPalette::Window), palette().color(kBorder));
    painter.end();
    QLabel::paintEvent(event);
}

void Badge::place() {
    const QRect room = parentWidget()->rect().adjusted(6, 6, -6, -6);
    setWordWrap(false);
    QSize size = sizeHint();
    if (size.width() > room.width()) {
        setWordWrap(true);
        size = {room.width(), heightForWidth(room.width())};
    }
    setGeometry(QStyle::alignedRect(Qt::LeftToRight, corner_, size, room));
}

} // namespace zoneplate::studio
