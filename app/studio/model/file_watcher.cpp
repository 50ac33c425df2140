#include "model/file_watcher.hpp"

#include "model/text.hpp"

#include <QFileInfo>

namespace zoneplate::studio {

FileWatcher::FileWatcher() {
    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, &FileWatcher::compare);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &pause_, qOverload<>(&QTimer::start));
    // A busy folder must not put the comparison off for ever.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!pause_.isActive()) {
            pause_.start();
        }
    });
}

void FileWatcher::watch(const std::vector<std::filesystem::path>& files) {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    stamps_.clear();
    for (const std::filesystem::path& file : files) {
        if (const QFileInfo info(toText(file)); info.isFile()) {
            stamps_[info.absoluteFilePath()] = {info.lastModified(), info.size()};
            watcher_.addPaths({info.absoluteFilePath(), info.absolutePath()});
        }
    }
}

void FileWatcher::compare() {
    bool differs = false;
    for (auto& [file, stamp] : stamps_) {
        if (const QFileInfo info(file); info.isFile()) {
            watcher_.addPath(file);
            const Stamp now{info.lastModified(), info.size()};
            differs = std::exchange(stamp, now) != now || differs;
        }
    }
    if (differs) {
        Q_EMIT changed();
    }
}

} // namespace zoneplate::studio
