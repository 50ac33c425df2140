#include "zoneplate/pipeline/mailbox.hpp"

#include "zoneplate/core/error.hpp"

#include <fmt/core.h>

#include <span>

namespace zoneplate {
namespace {

using Kind = Message::Kind;

/// MPI's own waiting spins, and would take a core from the workers.
constexpr std::chrono::microseconds kPollingPeriod{500};

enum class ErrorType : std::uint8_t { Other, File, Parameter, Scene, Device, Memory, Cancelled };

/// The text is the parameter's name, if any, and the message, each on a line.
std::pair<ErrorType, std::string> describe(const std::exception_ptr& thrown) {
    const auto plain = [](ErrorType type, const char* cause) { return std::pair(type, '\n' + std::string(cause)); };
    try {
        std::rethrow_exception(thrown);
    } catch (const ParameterError& error) {
        return {ErrorType::Parameter, error.parameter() + '\n' + error.what()};
    } catch (const FileError& error) {
        return plain(ErrorType::File, error.what());
    } catch (const SceneError& error) {
        return plain(ErrorType::Scene, error.what());
    } catch (const OutOfMemoryError& error) {
        return plain(ErrorType::Memory, error.what());
    } catch (const DeviceError& error) {
        return plain(ErrorType::Device, error.what());
    } catch (const Cancelled& error) {
        return plain(ErrorType::Cancelled, error.what());
    } catch (const std::bad_alloc&) {
        return plain(ErrorType::Memory, "there is not enough memory for this job");
    } catch (const std::exception& error) {
        return plain(ErrorType::Other, error.what());
    }
}

std::exception_ptr errorOf(ErrorType type, std::string_view text, int rank) {
    const std::size_t newline = text.find('\n');
    const std::string cause = fmt::format("rank {}: {}", rank, text.substr(newline + 1));
    switch (type) {
    case ErrorType::File:
        return std::make_exception_ptr(FileError(cause));
    case ErrorType::Parameter:
        return std::make_exception_ptr(ParameterError(std::string(text.substr(0, newline)), cause));
    case ErrorType::Scene:
        return std::make_exception_ptr(SceneError(cause));
    case ErrorType::Device:
        return std::make_exception_ptr(DeviceError(cause));
    case ErrorType::Memory:
        return std::make_exception_ptr(OutOfMemoryError(cause));
    case ErrorType::Cancelled:
        return std::make_exception_ptr(Cancelled());
    case ErrorType::Other:
        break;
    }
    return std::make_exception_ptr(Error(cause));
}

Letter letterOf(Message message) {
    if (message.error) {
        const auto [type, text] = describe(message.error);
        const std::span bytes = std::as_bytes(std::span(text));
        message.task = static_cast<std::uint64_t>(type);
        message.bytes.assign(bytes.begin(), bytes.end());
    }
    const std::uint64_t senderAndKind =
        static_cast<std::uint64_t>(message.sender) << 8 | static_cast<std::uint64_t>(message.kind);
    return {{senderAndKind, message.worker, message.place, message.task}, std::move(message.bytes)};
}

Message messageOf(Letter letter) {
    const auto [senderAndKind, worker, place, task] = letter.heading;
    Message message{static_cast<Kind>(senderAndKind & 0xff), worker, place, task, std::move(letter.body)};
    message.sender = static_cast<int>(senderAndKind >> 8);
    if (message.kind == Kind::Failed) {
        const std::string_view text(reinterpret_cast<const char*>(message.bytes.data()), message.bytes.size());
        message.error = errorOf(static_cast<ErrorType>(task), text, message.sender);
    }
    return message;
}

} // namespace

Mailbox::Mailbox(Ranks* ranks) : ranks_(ranks), seat_(ranks ? ranks->inJob() : Seat{}) {
    if (seat_.count > 1) {
        carrier_ = std::jthread([this](const std::stop_token& closing) { carry(closing); });
    }
}

Mailbox::~Mailbox() = default;

void Mailbox::post(int rank, Message message) {
    message.sender = seat_.index;
    if (rank == seat_.index) {
        deliver(std::move(message));
        return;
    }
    const std::scoped_lock lock(mutex_);
    leaving_.emplace_back(rank, letterOf(std::move(message)));
    changed_.notify_all();
}

void Mailbox::deliver(Message message) {
    if (message.kind == Kind::Dismissed) {
        dismissal_.request_stop();
    }
    const std::scoped_lock lock(mutex_);
    farewells_ += message.kind == Kind::Left || message.kind == Kind::Dismissed ? 1 : 0;
    arrived_.push_back(std::move(message));
    changed_.notify_all();
}

Message Mailbox::take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [this] { return !arrived_.empty(); });
    if (stop.stop_requested()) {
        throw Cancelled();
    }
    Message message = std::move(arrived_.front());
    arrived_.pop_front();
    return message;
}

void Mailbox::clear() {
    const std::scoped_lock lock(mutex_);
    arrived_.clear();
}

void Mailbox::awaitFarewells() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return farewells_ == (seat_.index == 0 ? seat_.count - 1 : 1); });
}

void Mailbox::carry(const std::stop_token& closing) {
    for (bool open = true; open;) {
        open = !closing.stop_requested();
        std::unique_lock lock(mutex_);
        std::deque<std::pair<int, Letter>> letters;
        letters.swap(leaving_);
        lock.unlock();
        for (auto& [rank, letter] : letters) {
            ranks_->send(rank, std::move(letter));
        }
        while (std::optional<Letter> letter = ranks_->receive()) {
            deliver(messageOf(std::move(*letter)));
        }
        if (ranks_->keepSending()) {
            open = true;
            std::this_thread::yield();
        } else {
            lock.lock();
            changed_.wait_for(lock, closing, kPollingPeriod, [this] { return !leaving_.empty(); });
        }
    }
}

} // namespace zoneplate
