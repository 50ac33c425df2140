#pragma once

#include <QLabel>
#include <QScrollArea>
#include <QSlider>
#include <QToolButton>

// Small widgets that several panels use.
namespace zoneplate::studio {

class Session;

/// A label that never takes its text for markup.
QLabel* plainLabel(const QString& text = {}, QPalette::ColorRole colour = QPalette::WindowText);
QFont headingFont();
/// The title of a group of rows.
QLabel* heading(const QString& text);
/// The text as a tooltip that wraps, with nothing in it taken for markup.
QString toolTipOf(const QString& text);
/// A borderless button.
QToolButton* flatButton(const QString& text, const QString& toolTip);
/// A button for a new action, whose keys work while the focus is within `scope`.
QToolButton* actionButton(QWidget& scope, const QString& text, const QString& help, const QKeySequence& keys);
/// Scrolls up and down only.
QScrollArea* scrolling(QWidget* content);
/// Keeps the wheel for scrolling, unless the control has the focus.
void ignoreStrayWheel(QWidget& control);

/// A slider whose every drag is undone in one step.
class UndoableSlider : public QSlider {
public:
    explicit UndoableSlider(Session& session);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    Session& session_;
};

/// A note that floats over a view, and hides while it has no text.
class Badge : public QLabel {
public:
    Badge(QWidget& view, Qt::Alignment corner, QPalette::ColorRole colour);

    void display(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void place();

    Qt::Alignment corner_;
};

} // namespace zoneplate::studio
