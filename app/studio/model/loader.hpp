#pragma once

#include "model/background.hpp"
#include "zoneplate/pipeline/files.hpp"

#include <QObject>
#include <QThreadPool>

namespace zoneplate::studio {

/// Opens files off the interface thread. Starting one load abandons the last.
class Loader : public QObject {
    Q_OBJECT

public:
    Loader();
    ~Loader() override;

    /// Calls `take` on the interface thread, unless the load fails or is abandoned.
    void load(const std::filesystem::path& file, const Settings& overrides, OpenAs purpose,
              std::function<void(const Document&)> take);
    void cancel();

    [[nodiscard]] bool busy() const { return busy_; }
    [[nodiscard]] std::optional<Activity> activity() const { return board_.current(); }

Q_SIGNALS:
    void failed(const QString& cause);
    /// In place of failed(), where naming the columns would help.
    void ambiguous(const AmbiguousColumns& error, const std::filesystem::path& file, const Settings& overrides);

private:
    ActivityBoard board_;
    std::stop_source stop_;
    bool busy_ = false;
    QThreadPool thread_;
};

} // namespace zoneplate::studio
