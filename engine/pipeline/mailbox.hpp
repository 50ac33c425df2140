#pragma once

#include "zoneplate/pipeline/ranks.hpp"

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

namespace zoneplate {

/// Private. What the leader and the workers tell each other, in one process or between ranks.
struct Message {
    enum class Kind : std::uint8_t {
        // To the leader.
        Ready,   ///< A rank has `worker` workers, with `place` lanes each.
        Done,    ///< `worker` holds a result.
        Result,  ///< The bytes that Fetch asked for.
        Written, ///< The writer has finished with a result.
        Failed,
        Left, ///< A rank has left the job.
        // From the leader.
        Start,  ///< `worker` is to compute `task`.
        Fetch,  ///< The writer will soon need a result.
        Finish, ///< All tasks are written.
        Shared,
        Dismissed, ///< The leader has left the job.
    };

    Kind kind{};
    std::uint64_t worker = 0;
    std::uint64_t place = 0; ///< In the list of tasks.
    std::uint64_t task = 0;
    Bytes bytes;
    std::exception_ptr error;
    int sender = 0;
};

/// Private. One rank's messages. Those to itself are moved, not copied; a thread carries the others.
class Mailbox {
public:
    explicit Mailbox(Ranks* ranks);
    /// Waits until all is sent.
    ~Mailbox();

    void post(int rank, Message message);
    void postFailure(int rank) { post(rank, {.kind = Message::Kind::Failed, .error = std::current_exception()}); }
    /// Waits for the next message. Throws Cancelled at a stop.
    Message take(const std::stop_token& stop = {});
    /// Drops the messages that are waiting.
    void clear();
    /// Waits until every rank that writes to this one has said its last.
    void awaitFarewells();

    [[nodiscard]] std::stop_token dismissal() const { return dismissal_.get_token(); }

private:
    void carry(const std::stop_token& closing);
    void deliver(Message message);

    Ranks* ranks_;
    Seat seat_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Message> arrived_;
    std::deque<std::pair<int, Letter>> leaving_;
    int farewells_ = 0;
    std::stop_source dismissal_;
    std::jthread carrier_;
};

} // namespace zoneplate
