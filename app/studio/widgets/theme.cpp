#include "widgets/theme.hpp"

#include "widgets/flat_style.hpp"

#include <QApplication>
#include <QToolTip>

namespace zoneplate::studio {
namespace {

struct Colours {
    QRgb window, base, canvas, button, border, text, muted, accent, highlight, warning, danger;
};

constexpr Colours kDark{0x22252b, 0x181a1f, 0x131519, 0x2e323a, 0x3b404a, 0xdde1e7,
                        0x959daa, 0x62b0ff, 0x2d6fc0, 0xf2b84b, 0xff7070};
constexpr Colours kLight{0xf4f5f7, 0xffffff, 0xe4e7ec, 0xfdfdfe, 0xc9ced6, 0x1d232d,
                         0x626b79, 0x1563c6, 0x2470d4, 0xa36200, 0xcc2936};

QPalette paletteOf(const Colours& colours) {
    QPalette palette(QColor(colours.button), QColor(colours.window));
    const std::initializer_list<std::pair<QPalette::ColorRole, QRgb>> roles{{QPalette::Base, colours.base},
                                                                            {QPalette::ToolTipBase, colours.button},
                                                                            {QPalette::Highlight, colours.highlight},
                                                                            {QPalette::HighlightedText, 0xffffff},
                                                                            {QPalette::ToolTipText, colours.text},
                                                                            {kCanvas, colours.canvas},
                                                                            {kBorder, colours.border},
                                                                            {kMuted, colours.muted},
                                                                            {kAccent, colours.accent},
                                                                            {kWarning, colours.warning},
                                                                            {kDanger, colours.danger}};
    for (const auto& [role, colour] : roles) {
        palette.setColor(role, QColor(colour));
    }
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, QColor(colours.text));
        palette.setColor(QPalette::Disabled, role, mixed(colours.muted, colours.window, 0.35F));
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, QColor(colours.window));
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
    }
    const QPalette palette = paletteOf(theme == Theme::Dark ? kDark : kLight);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QColor mixed(const QColor& from, const QColor& to, float share) {
    const auto mix = [share](float first, float second) { return first + share * (second - first); };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

} // namespace zoneplate::studio
