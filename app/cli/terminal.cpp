#include "terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <iostream>
#include <thread>
#include <utility>

namespace zoneplate::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<int> receivedSignal = 0;

std::stop_source& interruption() {
    static std::stop_source source;
    return source;
}

void endBy(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    std::raise(number);
}

} // namespace

void watchForInterrupts() {
    std::signal(SIGXFSZ, SIG_IGN); // A write past the limit on file size then fails like any other.
    sigset_t watched;
    sigemptyset(&watched);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // What nohup or a shell has us ignore stays ignored.
        if (struct sigaction action{}; sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&watched, number);
        }
    }
    pthread_sigmask(SIG_BLOCK, &watched, nullptr);
    std::thread([watched, source = interruption()] {
        int number = 0;
        sigwait(&watched, &number);
        receivedSignal = number;
        source.request_stop();
        // `timeout` and the like send their signal twice, to the process and to its group.
        const auto patienceEnds = std::chrono::steady_clock::now() + 200ms;
        while (sigwait(&watched, &number) == 0 && std::chrono::steady_clock::now() < patienceEnds) {
        }
        endBy(number);
    }).detach();
}

void endIfInterrupted() {
    if (receivedSignal != 0) {
        endBy(receivedSignal);
    }
}

void interrupt() {
    interruption().request_stop();
}

void setSilent(bool isSilent) {
    for (std::ostream* stream : {&std::cout, &std::cerr}) {
        stream->clear(isSilent ? std::ios::failbit : std::ios::goodbit);
    }
}

void printNotices(const std::vector<std::string>& notices) {
    for (const std::string& notice : notices) {
        std::cerr << "zoneplate: note: " + notice + '\n';
    }
}

Activity::Activity(std::string label, Length length)
    : label_(std::move(label)), length_(length), onTerminal_(isatty(STDERR_FILENO) == 1),
      nextUpdate_(std::chrono::steady_clock::now() + (onTerminal_ ? 300ms : 2s)) {}

Activity::~Activity() {
    clear();
}

void Activity::clear() {
    if (std::exchange(shown_, false)) {
        std::cerr << "\r\033[K";
    }
}

Control Activity::control() {
    Control control{interruption().get_token()};
    if (onTerminal_ || length_ == Length::Long) {
        control.progress = [this](double share) { show(share); };
    }
    return control;
}

std::string Activity::timeLeft(double share) const {
    const auto [start, startShare] = *first_;
    if (length_ == Length::Short || share <= startShare) {
        return {};
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    const long seconds = std::lround(spent.count() * (1 - share) / (share - startShare));
    return fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void Activity::show(double share) {
    constexpr int kBarWidth = 30;
    const auto now = std::chrono::steady_clock::now();
    first_ = first_.value_or(std::pair(now, share));
    // Tiles report in bursts, of which the last says most.
    const long percent = std::lround(100 * share);
    const bool moved = std::exchange(percent_, percent) != percent;
    if (now < nextUpdate_ && !(shown_ && moved)) {
        return;
    }
    if (onTerminal_) {
        nextUpdate_ = now + 100ms;
        shown_ = true;
        const std::string bar(static_cast<std::size_t>(share * kBarWidth), '#');
        std::cerr << fmt::format("\r{} [{:<{}}] {:3.0f}%{}\033[K", label_, bar, kBarWidth, 100 * share,
                                 timeLeft(share));
    } else if (share > first_->second) {
        nextUpdate_ = now + 15s;
        std::cerr << fmt::format("{} {:.0f}%{}\n", label_, 100 * share, timeLeft(share));
    }
}

} // namespace zoneplate::cli
