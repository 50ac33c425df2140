#include "output/output_menu.hpp"

#include "output/live_output.hpp"
#include "output/screens.hpp"

#include <QActionGroup>
#include <QGuiApplication>
#include <QMenu>
#include <QMenuBar>

namespace zoneplate::studio {
namespace {

void listScreens(QMenu& menu, LiveOutput& output) {
    menu.clear();
    for (const QScreen* screen : QGuiApplication::screens()) {
        const ScreenMode mode = ScreenMode::of(*screen);
        QString text = QString("%1 %2").arg(mode.name, screen->model()).trimmed().replace('&', "&&") +
                       QString(", %1×%2").arg(mode.pixels.width()).arg(mode.pixels.height());
        if (screen == menu.parentWidget()->parentWidget()->screen()) {
            text += QMenu::tr(" (covers the studio until Esc)");
        }
        QAction* action = menu.addAction(text, &output, [&output, mode] { output.showOn(mode.name); });
        action->setCheckable(true);
        action->setChecked(mode.name == output.screenName());
    }
}

void addPatterns(QMenu& menu, LiveOutput& output) {
    auto* group = new QActionGroup(&menu);
    const auto add = [&](const char* name, const QString& text, std::optional<TestPattern> pattern) {
        QAction* action =
            group->addAction(menu.addAction(text, &output, [&output, pattern] { output.setPattern(pattern); }));
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(!pattern);
    };
    add("outputHologram", QMenu::tr("&Hologram"), std::nullopt);
    add("outputCheckerboard", QMenu::tr("&Checkerboard"), TestPattern::Checkerboard);
    add("outputGrating", QMenu::tr("&Grating"), TestPattern::Grating);
    add("outputRamp", QMenu::tr("Grey &ramp"), TestPattern::Ramp);
}

void addRates(QMenu& menu, LiveOutput& output) {
    auto* group = new QActionGroup(&menu);
    for (const int rate : {1, 3, 10, 20, 30, 60}) {
        QAction* action = group->addAction(
            menu.addAction(QString::number(rate), &output, [&output, rate] { output.setImagesASecond(rate); }));
        action->setCheckable(true);
        action->setChecked(rate == output.imagesASecond());
    }
}

} // namespace

void addOutputMenu(QMenuBar& bar, LiveOutput& output) {
    QMenu* menu = bar.addMenu(QMenu::tr("&Output"));
    QAction* toggle = menu->addAction(QMenu::tr("&Live output"), kLiveOutputKeys);
    toggle->setObjectName("liveOutput");
    toggle->setCheckable(true);
    toggle->setAutoRepeat(false);
    QObject::connect(toggle, &QAction::triggered, &output, &LiveOutput::setOn);
    QObject::connect(&output, &LiveOutput::switched, toggle, &QAction::setChecked);

    QMenu* screens = menu->addMenu(QMenu::tr("Show on &screen"));
    screens->setObjectName("outputScreens");
    QObject::connect(screens, &QMenu::aboutToShow, &output, [screens, &output] { listScreens(*screens, output); });
    menu->addSeparator();
    addPatterns(*menu, output);
    menu->addSeparator();
    addRates(*menu->addMenu(QMenu::tr("&Images a second")), output);
}

} // namespace zoneplate::studio
