#include "output/screens.hpp"

#include <QGuiApplication>

#include <cmath>

namespace zoneplate::studio {

ScreenMode ScreenMode::of(const QScreen& screen) {
    return {screen.name(), screen.size() * screen.devicePixelRatio(), screen.devicePixelRatio(), screen.depth()};
}

QStringList ScreenMode::warnings(std::optional<QSize> image) const {
    const auto show = [](QSize size) { return QString("%1×%2").arg(size.width()).arg(size.height()); };
    QStringList lines;
    const QSize excess = pixels - image.value_or(pixels);
    if (std::max(std::abs(excess.width()), std::abs(excess.height())) > std::lround(scale) / 2) {
        const bool cut = excess.width() < 0 || excess.height() < 0;
        lines << QScreen::tr(
                     "The screen %1 has %2 pixels and the live output %3, which %4. Choose the panel's own mode "
                     "and size.")
                     .arg(name, show(pixels), show(pixels - excess),
                          cut ? QScreen::tr("is cut off") : QScreen::tr("fills only its top left"));
    }
    if (scale != 1) {
        lines << QScreen::tr("The screen %1 is scaled to %2%, so the desktop may resample the live output. Set it to "
                             "100%, or try the checkerboard.")
                     .arg(name, QString::number(std::lround(100 * scale)));
    }
    if (depth != 24 && depth != 32) {
        lines << QScreen::tr("The screen %1 has %2 bits a pixel, which changes the live output's levels. Set it to 24.")
                     .arg(name, QString::number(depth));
    }
    return lines;
}

QScreen* screenNamed(const QString& name) {
    const QList<QScreen*> screens = QGuiApplication::screens();
    const auto found = std::ranges::find(screens, name, &QScreen::name);
    return found == screens.end() ? nullptr : *found;
}

} // namespace zoneplate::studio
