#pragma once

#include <QString>

#include <chrono>
#include <exception>
#include <mutex>
#include <optional>

// What the threads behind the window have in common.
namespace zoneplate::studio {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Lets the interface thread, and software OpenGL, run ahead of this thread and of the threads that it starts.
void yieldToInterface();

/// The cause of a failure, in words for the user.
QString explain(const std::exception& error);

struct Activity {
    QString name;
    double share = 0;
    Clock::time_point start;
};

/// What a thread is doing. It writes as often as it likes, and the window looks a few times a second.
class ActivityBoard {
public:
    void begin(const QString& name);
    void advance(double share);
    void end();
    [[nodiscard]] std::optional<Activity> current() const;

private:
    mutable std::mutex mutex_;
    std::optional<Activity> activity_;
};

} // namespace zoneplate::studio
