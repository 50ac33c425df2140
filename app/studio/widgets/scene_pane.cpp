#include "widgets/scene_pane.hpp"

#include "widgets/parts.hpp"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>

namespace zoneplate::studio {

ScenePane::ScenePane(Studio& studio) : canvas_(new SceneCanvas(studio)) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 0, 6, 5);
    row->setSpacing(2);
    auto* tools = new QActionGroup(this);
    const auto addTool = [&](Tool tool, const QString& name, Qt::Key key, const QString& help) {
        QToolButton* button = actionButton(*this, name, help, key);
        QAction* action = tools->addAction(button->defaultAction());
        action->setCheckable(true);
        action->setChecked(tool == Tool::Move);
        connect(action, &QAction::triggered, this, [this, tool] { canvas_->setTool(tool); });
        row->addWidget(button);
    };
    addTool(Tool::Move, tr("Move"), Qt::Key_M, tr("Drag the object to move it; with Shift, in depth"));
    addTool(Tool::Turn, tr("Turn"), Qt::Key_T, tr("Drag the object to turn it; with Shift, about the optical axis"));
    addTool(Tool::Scale, tr("Scale"), Qt::Key_S, tr("Drag the object up or to the right to enlarge it"));
    addTool(Tool::Orbit, tr("Orbit"), Qt::Key_O, tr("Drag anywhere to look round, and leave the object as it is"));
    row->addStretch();
    row->addWidget(makeViewpoints());

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(row);
    layout->addWidget(canvas_);
}

QWidget* ScenePane::makeViewpoints() {
    using Viewpoint = SceneCanvas::Viewpoint;
    auto* menu = new QMenu(this);
    const auto add = [&](Viewpoint viewpoint, const QString& name, Qt::Key key) {
        QAction* action = menu->addAction(name, key, this, [this, viewpoint] { canvas_->lookFrom(viewpoint); });
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        addAction(action);
    };
    add(Viewpoint::Overview, tr("Overview"), Qt::Key_F);
    add(Viewpoint::Object, tr("Close to the object"), Qt::Key_Z);
    add(Viewpoint::Front, tr("From the front"), Qt::Key_1);
    add(Viewpoint::Side, tr("From the side"), Qt::Key_2);
    add(Viewpoint::Top, tr("From above"), Qt::Key_3);
    QToolButton* button = flatButton(tr("Viewpoint "), tr("Look from a standard direction"));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace zoneplate::studio
