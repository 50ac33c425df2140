#pragma once

#include "zoneplate/core/control.hpp"

#include <chrono>
#include <string>
#include <vector>

namespace zoneplate::cli {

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
    explicit Activity(std::string label);
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    ~Activity();

    [[nodiscard]] Control control();

private:
    void show(double share);

    std::string label_;
    std::chrono::steady_clock::time_point nextUpdate_;
    bool shown_ = false;
};

} // namespace zoneplate::cli
