#pragma once

class QMenuBar;

namespace zoneplate::studio {

class LiveOutput;

void addOutputMenu(QMenuBar& bar, LiveOutput& output);

} // namespace zoneplate::studio
