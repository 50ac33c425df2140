#pragma once

#include "zoneplate/core/file_stamp.hpp"

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <map>
#include <vector>

namespace zoneplate::studio {

/// Reports that a file has changed, once its writer has paused. It follows files that are replaced or made anew.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// Watches these files instead, by their absolute paths. Those not watched so far start from their present state.
    void watch(const std::vector<std::filesystem::path>& files);
    /// The file's present state is no news, as after writing it.
    void acknowledge(const std::filesystem::path& file);

Q_SIGNALS:
    void changed();

private:
    void compare();

    std::map<std::filesystem::path, FileStamp> stamps_;
    QFileSystemWatcher watcher_;
    QTimer pause_;
};

} // namespace zoneplate::studio
