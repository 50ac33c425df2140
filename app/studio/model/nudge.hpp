#pragma once

#include <QString>

namespace zoneplate::studio {

/// The text, with the number at or before `cursor` changed by `steps` of its last digit: "1.5mm" becomes "1.6mm".
QString nudged(const QString& text, int cursor, int steps);

} // namespace zoneplate::studio
