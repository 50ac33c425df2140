#pragma once

#include <QMainWindow>

namespace zoneplate::studio {

/// Opens a window that lists the menus' keys and what the mouse does in each view.
void showShortcutSheet(QMainWindow& window);

} // namespace zoneplate::studio
