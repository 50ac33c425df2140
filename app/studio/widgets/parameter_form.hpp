#pragma once

class QWidget;

namespace zoneplate::studio {

class Session;

/// A row for every parameter of the table, under the headings of their groups. The rarely used ones are folded away.
QWidget* makeParameterForm(Session& session);

} // namespace zoneplate::studio
