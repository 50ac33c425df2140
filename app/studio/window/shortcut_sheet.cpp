#include "window/shortcut_sheet.hpp"

#include "widgets/facts_view.hpp"

#include <QDialog>
#include <QHBoxLayout>
#include <QMenu>
#include <QMenuBar>

namespace zoneplate::studio {
namespace {

Facts menuKeys(const QMenuBar& bar) {
    Facts facts;
    for (const QAction* title : bar.actions()) {
        FactSection section{title->iconText()};
        for (const QAction* action : title->menu()->actions()) {
            if (!action->shortcut().isEmpty()) {
                section.facts.push_back(
                    {action->iconText().remove(u'…'), action->shortcut().toString(QKeySequence::NativeText)});
            }
        }
        facts.push_back(section);
    }
    return facts;
}

Facts viewKeys() {
    return {{"Scene",
             {{"Move, turn or scale the object", "Drag it"},
              {"Move in depth, or roll", "Shift+drag it"},
              {"Choose move, turn, scale, orbit", "M, T, S, O"},
              {"Orbit", "Drag beside it"},
              {"Pan", "Middle or right drag"},
              {"Zoom", "Wheel"},
              {"Overview, close to the object", "F, Z"},
              {"Front, side, above", "1, 2, 3"}}},
            {"Images",
             {{"Pan", "Drag"},
              {"Zoom", "Wheel, +, -"},
              {"Fit, actual size", "F, 1"},
              {"Brighter, darker", "E, Shift+E"},
              {"Next wavelength", "C"},
              {"Focus the reconstruction", "Click"}}},
            {"Parameters",
             {{"Step the number at the cursor", "Up, Down"},
              {"Ten steps", "Shift+Up, Shift+Down"},
              {"Take back what you typed", "Esc"}}}};
}

} // namespace

void showShortcutSheet(QMainWindow& window) {
    auto* sheet = new QDialog(&window);
    sheet->setObjectName("shortcutSheet");
    sheet->setWindowTitle(QDialog::tr("Keys and mouse"));
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    auto* columns = new QHBoxLayout(sheet);
    columns->setSpacing(24);
    for (const Facts& facts : {menuKeys(*window.menuBar()), viewKeys()}) {
        auto* view = new FactsView;
        view->display(facts);
        const int width = view->fontMetrics().averageCharWidth() * 54;
        view->setMinimumSize(width, view->heightForWidth(width));
        columns->addWidget(view);
    }
    sheet->show();
}

} // namespace zoneplate::studio
