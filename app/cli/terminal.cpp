#include "terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>
#include <thread>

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

Activity::Activity(std::string label)
    : label_(std::move(label)), nextUpdate_(std::chrono::steady_clock::now() + 300ms) {}

Activity::~Activity() {
    if (shown_) {
        std::cerr << "\r\033[K";
    }
}

Control Activity::control() {
    Control control{interruption().get_token()};
    if (isatty(STDERR_FILENO) == 1) {
        control.progress = [this](double share) { show(share); };
    }
    return control;
}

void Activity::show(double share) {
    constexpr int kBarWidth = 30;
    if (const auto now = std::chrono::steady_clock::now(); now >= nextUpdate_) {
        nextUpdate_ = now + 100ms;
        shown_ = true;
        const std::string bar(static_cast<std::size_t>(share * kBarWidth), '#');
        std::cerr << fmt::format("\r{} [{:<{}}] {:3.0f}%", label_, bar, kBarWidth, 100 * share);
    }
}

} // namespace zoneplate::cli
