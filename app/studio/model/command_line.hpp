#pragma once

#include "model/source.hpp"
#include "zoneplate/io/project.hpp"

#include <QStringList>

namespace zoneplate::studio {

/// The shell command that gives the same hologram, or for a saved hologram the same reconstruction.
QString equivalentCommand(const Source& source, const Settings& settings);

/// What `zoneplate-studio [FILE] [--parameter value...]` was asked.
struct Arguments {
    QStringList files;
    Settings settings;
    QString reply; ///< The answer to --help or --version, to be printed instead of opening the window.
};

/// The first word is the program. Throws Error, naming the cause.
Arguments parseArguments(const QStringList& words);

} // namespace zoneplate::studio
