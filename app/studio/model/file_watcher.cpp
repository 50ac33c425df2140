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
    std::map<std::filesystem::path, FileStamp> stamps;
    for (const std::filesystem::path& file : files) {
        stamps[file] = stamps_.contains(file) ? stamps_[file] : stampOf(file);
    }
    if (stamps == stamps_) {
        return;
    }
    stamps_ = std::move(stamps);
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    for (const auto& [file, stamp] : stamps_) {
        watcher_.addPaths({toText(file), toText(file.parent_path())});
    }
}

void FileWatcher::acknowledge(const std::filesystem::path& file) {
    if (const auto watched = stamps_.find(file); watched != stamps_.end()) {
        watched->second = stampOf(file);
    }
}

void FileWatcher::compare() {
    bool differs = false;
    for (auto& [file, stamp] : stamps_) {
        if (QFileInfo(toText(file)).isFile()) {
            watcher_.addPath(toText(file));
            const FileStamp now = stampOf(file);
            differs = std::exchange(stamp, now) != now || differs;
        }
    }
    if (differs) {
        Q_EMIT changed();
    }
}

} // namespace zoneplate::studio
