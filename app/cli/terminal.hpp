#pragma once

#include "zoneplate/core/control.hpp"

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace zoneplate::cli {

/// A stop that came after some files had taken their places.
class CancelledPartWay : public Cancelled {};

/// Makes Ctrl-C and the like request a stop; a second one ends the program at once. Call it before any thread starts.
void watchForInterrupts();

/// Ends the program by the signal that interrupted it, which is how a shell learns to stop a loop.
void endIfInterrupted();

/// Stops what is going on, as Ctrl-C would.
void interrupt();

/// Makes this process print nothing from now on, or print again.
void setSilent(bool isSilent);

/// Prints on standard error.
void printNotices(const std::vector<std::string>& notices);

/// One step of a command. It can be interrupted, and if it lasts, a terminal shows its progress.
class Activity {
public:
    /// A long one also shows the time left, and without a terminal prints a line now and then.
    enum class Length : std::uint8_t { Short, Long };

    explicit Activity(std::string label, Length length = Length::Short);
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    ~Activity();

    [[nodiscard]] Control control();
    /// Takes the bar off the terminal, so that a line can be printed.
    void clear();

private:
    void show(double share);
    [[nodiscard]] std::string timeLeft(double share) const;

    std::string label_;
    Length length_;
    bool onTerminal_;
    std::chrono::steady_clock::time_point nextUpdate_;
    /// The first report. Work that is resumed does not start at 0.
    std::optional<std::pair<std::chrono::steady_clock::time_point, double>> first_;
    long percent_ = 0;
    bool shown_ = false;
};

} // namespace zoneplate::cli
