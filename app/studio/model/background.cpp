#include "model/background.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace zoneplate::studio {

void yieldToInterface() {
    // On Linux each thread has its own niceness. QThread's priorities leave it alone.
    constexpr int kNiceness = 4; // Any more, and other programs would starve the work.
    setpriority(PRIO_PROCESS, gettid(), kNiceness);
}

QString explain(const std::exception& error) {
    const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return outOfMemory ? "the computer ran out of memory" : error.what();
}

void ActivityBoard::begin(const QString& name) {
    const std::scoped_lock lock(mutex_);
    activity_ = Activity{name, 0, Clock::now()};
}

void ActivityBoard::advance(double share) {
    const std::scoped_lock lock(mutex_);
    if (activity_) {
        activity_->share = share;
    }
}

void ActivityBoard::end() {
    const std::scoped_lock lock(mutex_);
    activity_.reset();
}

std::optional<Activity> ActivityBoard::current() const {
    const std::scoped_lock lock(mutex_);
    return activity_;
}

} // namespace zoneplate::studio
