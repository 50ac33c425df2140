#pragma once

class QComboBox;

namespace zoneplate::studio {

/// While the list is open, letters search it, and are not taken for the one-key shortcuts of the view that it is in.
void keepTypeAhead(QComboBox& list);

} // namespace zoneplate::studio
