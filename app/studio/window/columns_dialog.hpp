#pragma once

#include "zoneplate/cloud/read_cloud.hpp"

#include <QWidget>

namespace zoneplate::studio {

/// Shows the first rows of a file and asks what its columns hold. Returns a value for the parameter `columns`, or
/// nothing if the user cancels.
std::optional<std::string> askForColumns(QWidget& window, const QString& fileName,
                                         const AmbiguousColumns::Table& table);

} // namespace zoneplate::studio
