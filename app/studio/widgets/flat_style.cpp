#include "widgets/flat_style.hpp"

#include "widgets/theme.hpp"

#include <QPainter>
#include <QStyleOption>

namespace zoneplate::studio {
namespace {

constexpr double kCornerRadius = 4;

bool has(const QStyleOption& option, QStyle::State state) {
    return option.state.testFlags(state);
}

void drawButton(QPainter& painter, const QStyleOption& option) {
    const QPalette& palette = option.palette;
    const bool down = has(option, QStyle::State_On) || has(option, QStyle::State_Sunken);
    const bool hovered = has(option, QStyle::State_MouseOver | QStyle::State_Enabled);
    const bool focused = has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    const QColor fill = mixed(palette.color(QPalette::Button), palette.color(kAccent), down ? 0.22F : 0);
    drawPanel(painter, option.rect, mixed(fill, palette.color(QPalette::Text), hovered ? 0.06F : 0),
              palette.color(down || focused ? kAccent : kBorder));
}

void drawTab(QPainter& painter, const QStyleOption& option) {
    const bool selected = has(option, QStyle::State_Selected);
    QRect rule = option.rect;
    rule.setTop(rule.bottom() - (selected ? 1 : 0));
    painter.fillRect(rule, option.palette.color(selected ? kAccent : kBorder));
}

void drawDockTitle(QPainter& painter, const QStyleOptionDockWidget& option) {
    painter.save();
    QFont font = painter.font();
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(option.palette.color(QPalette::WindowText));
    painter.drawText(option.rect.adjusted(10, 0, 0, 0), Qt::AlignVCenter, option.title);
    painter.restore();
}

void drawSlider(QPainter& painter, const QStyleOptionSlider& option, const QRectF& handle) {
    const QPalette& palette = option.palette;
    const QColor knob = palette.color(has(option, QStyle::State_Enabled) ? kAccent : kBorder);
    const double inset = handle.width() / 2;
    drawPanel(painter, {option.rect.left() + inset, handle.center().y() - 2, option.rect.width() - 2 * inset, 4},
              palette.color(kBorder), Qt::transparent);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen({palette.color(has(option, QStyle::State_HasFocus) ? QPalette::Text : QPalette::Window), 1.5});
    painter.setBrush(knob);
    painter.drawEllipse(handle.center(), 6, 6);
    painter.restore();
}

/// A grey that reads on both themes, as docks keep their icons when the palette changes.
QIcon dockIcon(bool close) {
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0x838b98), 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (close) {
        painter.drawLine(14, 14, 34, 34);
        painter.drawLine(34, 14, 14, 34);
    } else {
        painter.drawRect(12, 20, 16, 16);
        painter.drawPolyline(QPolygon({{20, 12}, {36, 12}, {36, 28}}));
    }
    return pixmap;
}

} // namespace

void drawPanel(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& border) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(border);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), kCornerRadius, kCornerRadius);
    painter.restore();
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QPalette& palette = option->palette;
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == PE_PanelButtonCommand) {
        drawButton(*painter, *option);
    } else if (element == PE_PanelLineEdit && frame != nullptr && frame->lineWidth > 0) {
        const bool invalid = widget != nullptr && widget->property("invalid").toBool();
        const QPalette::ColorRole border = has(*option, State_HasFocus) ? kAccent : kBorder;
        drawPanel(*painter, option->rect, palette.color(QPalette::Base), palette.color(invalid ? kDanger : border));
    } else if (element == PE_IndicatorDockWidgetResizeHandle) {
        const QRect& rect = option->rect;
        const QRect rule = rect.width() > rect.height() ? QRect(rect.left(), rect.center().y(), rect.width(), 1)
                                                        : QRect(rect.center().x(), rect.top(), 1, rect.height());
        painter->fillRect(rule, palette.color(has(*option, State_MouseOver) ? kAccent : kBorder));
    } else if (element == PE_IndicatorCheckBox) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        drawPanel(*painter, option->rect, Qt::transparent, palette.color(kBorder));
    } else if (element != PE_FrameTabBarBase && element != PE_FrameStatusBarItem) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const auto* dock = qstyleoption_cast<const QStyleOptionDockWidget*>(option);
    if (element == CE_TabBarTabShape) {
        drawTab(*painter, *option);
    } else if (element == CE_DockWidgetTitle && dock != nullptr) {
        drawDockTitle(*painter, *dock);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control == CC_Slider && slider != nullptr && slider->orientation == Qt::Horizontal) {
        drawSlider(*painter, *slider, subControlRect(control, option, SC_SliderHandle, widget));
    } else if (control == CC_ScrollBar && slider != nullptr) {
        const QRect handle = subControlRect(control, option, SC_ScrollBarSlider, widget);
        painter->fillRect(option->rect, option->palette.window());
        drawPanel(*painter, handle.adjusted(2, 2, -2, -2),
                  option->palette.color(has(*option, State_MouseOver) ? kMuted : kBorder), Qt::transparent);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize padding = type == CT_MenuItem || type == CT_MenuBarItem ? QSize(4, 4) : QSize(0, 0);
    return QProxyStyle::sizeFromContents(type, option, size, widget) + padding;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_ScrollBarExtent:
        return 11;
    case PM_DockWidgetSeparatorExtent:
        return 5;
    case PM_DockWidgetTitleMargin:
        return 4;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    switch (hint) {
    case SH_Slider_AbsoluteSetButtons:
        return Qt::LeftButton;
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const {
    if (icon == SP_TitleBarCloseButton || icon == SP_TitleBarNormalButton) {
        return dockIcon(icon == SP_TitleBarCloseButton);
    }
    return QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace zoneplate::studio
