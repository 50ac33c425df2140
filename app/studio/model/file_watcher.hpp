#pragma once

#include <QDateTime>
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

    /// Watches these files instead, from their present state. Those that do not exist are left out.
    void watch(const std::vector<std::filesystem::path>& files);

Q_SIGNALS:
    void changed();

private:
    void compare();

    using Stamp = std::pair<QDateTime, qint64>;
    std::map<QString, Stamp> stamps_;
    QFileSystemWatcher watcher_;
    QTimer pause_;
};

} // namespace zoneplate::studio
