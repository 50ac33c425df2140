#include "zoneplate/pipeline/workers.hpp"

#include "zoneplate/pipeline/mailbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace zoneplate {
namespace {

using Kind = Message::Kind;

constexpr int kLeader = 0;
/// One result is being written while the next arrives.
constexpr std::size_t kResultsAtWriter = 2;

/// Threads that take messages from one queue. What they throw comes back to their rank as a message.
class Desk {
public:
    using Handler = std::function<void(Message, const std::stop_token&)>;

    Desk(std::size_t threads, Mailbox& mailbox, int rank, const Handler& handle) {
        while (threads_.size() < threads) {
            threads_.emplace_back([this, &mailbox, rank, handle](const std::stop_token& stop) {
                try {
                    while (true) {
                        handle(queue_.take(stop), stop);
                    }
                } catch (...) {
                    if (!stop.stop_requested()) {
                        mailbox.postFailure(rank);
                    }
                }
            });
        }
    }

    void add(Message message) { queue_.post(0, std::move(message)); }

    void stop() { std::ranges::for_each(threads_, &std::jthread::request_stop); }

private:
    Mailbox queue_{nullptr};
    std::vector<std::jthread> threads_;
};

/// The workers of one rank, and the results that they hold.
class Crew {
public:
    Crew(const Work& work, Mailbox& mailbox, int rank) : mailbox_(mailbox) {
        const auto compute = [this, &work](const Message& order, const std::stop_token& stop) {
            Bytes result = work.compute(order.worker, order.task, {stop});
            const std::scoped_lock lock(mutex_);
            results_[order.place] = std::move(result);
            mailbox_.post(kLeader, {Kind::Done, order.worker, order.place});
        };
        while (desks_.size() < work.workers) {
            desks_.emplace_back(work.lanes, mailbox, rank, compute);
        }
        mailbox.post(kLeader, {Kind::Ready, work.workers, work.lanes});
    }

    ~Crew() { std::ranges::for_each(desks_, &Desk::stop); }

    void start(Message order) {
        Desk& desk = desks_.at(order.worker);
        desk.add(std::move(order));
    }

    void handOver(std::uint64_t place) {
        const std::scoped_lock lock(mutex_);
        mailbox_.post(kLeader,
                      {.kind = Kind::Result, .place = place, .bytes = std::move(results_.extract(place).mapped())});
    }

private:
    Mailbox& mailbox_;
    std::mutex mutex_;
    std::map<std::uint64_t, Bytes> results_;
    std::deque<Desk> desks_;
};

/// The leader's part: it deals the tasks out, and fetches their results in order.
class Dealer {
public:
    Dealer(const Work& work, Mailbox& mailbox, int ranks)
        : tasks_(work.tasks), mailbox_(mailbox), ranks_(ranks), awaited_(ranks),
          writer_(1, mailbox, kLeader, [&work, &mailbox](Message result, const std::stop_token&) {
              work.write(work.tasks[result.place], std::move(result.bytes));
              mailbox.post(kLeader, {Kind::Written});
          }) {}

    /// Returns the share that is written.
    double hear(Message message) {
        if (message.kind == Kind::Ready) {
            for (std::uint64_t worker = 0; worker < message.worker; ++worker) {
                hands_.push_back({message.sender, worker, message.place});
            }
            --awaited_;
        } else if (message.kind == Kind::Done) {
            Dealt& task = dealt_[message.place - written_];
            task.isDone = true;
            --hands_[task.hand].computing;
        } else if (message.kind == Kind::Result) {
            dealt_[message.place - written_].result = std::move(message);
        } else {
            --hands_[dealt_.front().hand].holding;
            dealt_.pop_front();
            ++written_;
        }
        if (awaited_ == 0) {
            deal();
            collect();
        }
        return static_cast<double>(written_) / static_cast<double>(std::max<std::size_t>(tasks_.size(), 1));
    }

private:
    struct Hand {
        int rank;
        std::uint64_t worker;
        std::size_t lanes;
        std::size_t computing = 0;
        std::size_t holding = 0; ///< Tasks that are started and not yet written.

        [[nodiscard]] bool isFree() const { return computing < lanes && holding <= lanes; }
    };

    struct Dealt {
        std::size_t hand;
        bool isDone = false;
        std::optional<Message> result;
    };

    void deal() {
        for (std::size_t place = written_ + dealt_.size(); place < tasks_.size(); ++place) {
            const auto hand = std::ranges::min_element(
                hands_, {}, [](const Hand& one) { return std::tuple(!one.isFree(), one.computing, one.holding); });
            if (!hand->isFree()) {
                return;
            }
            ++hand->computing;
            ++hand->holding;
            dealt_.push_back({static_cast<std::size_t>(hand - hands_.begin())});
            mailbox_.post(hand->rank, {Kind::Start, hand->worker, place, tasks_[place]});
        }
    }

    void collect() {
        const std::size_t end = written_ + std::min(dealt_.size(), kResultsAtWriter);
        for (; fetched_ < end && dealt_[fetched_ - written_].isDone; ++fetched_) {
            mailbox_.post(hands_[dealt_[fetched_ - written_].hand].rank, {.kind = Kind::Fetch, .place = fetched_});
        }
        for (; queued_ < end && dealt_[queued_ - written_].result; ++queued_) {
            writer_.add(std::move(*dealt_[queued_ - written_].result));
        }
        for (int rank = 0; written_ == tasks_.size() && rank < ranks_; ++rank) {
            mailbox_.post(rank, {Kind::Finish});
        }
    }

    const std::vector<std::uint64_t>& tasks_;
    Mailbox& mailbox_;
    int ranks_;
    int awaited_; ///< Ranks that are not yet ready.
    std::vector<Hand> hands_;
    std::deque<Dealt> dealt_; ///< From the first task that is not yet written.
    std::size_t fetched_ = 0;
    std::size_t queued_ = 0;
    std::size_t written_ = 0;
    Desk writer_;
};

[[noreturn]] void giveUp(const Message& message) {
    if (message.error) {
        std::rethrow_exception(message.error);
    }
    if (message.kind == Kind::Dismissed) {
        throw Cancelled();
    }
    throw Error(
        fmt::format("rank {} has another job than the others; give all the same options and files", message.sender));
}

} // namespace

Workers::Workers() : Workers(nullptr) {}

Workers::Workers(Ranks* ranks)
    : inJob_(ranks ? ranks->inJob() : Seat{}), onMachine_(ranks ? ranks->onMachine() : Seat{}),
      mailbox_(std::make_unique<Mailbox>(ranks)) {}

Workers::~Workers() {
    if (!leads()) {
        mailbox_->post(kLeader, {Kind::Left});
    }
    for (int rank = 1; leads() && rank < inJob_.count; ++rank) {
        mailbox_->post(rank, {Kind::Dismissed});
    }
    mailbox_->awaitFarewells();
}

void Workers::together(Ranks* ranks, const std::function<void(Workers&)>& job) {
    Workers workers(ranks);
    try {
        job(workers);
    } catch (...) {
        if (workers.leads()) {
            throw;
        }
        workers.mailbox_->postFailure(kLeader);
    }
}

std::stop_token Workers::dismissal() const {
    return mailbox_->dismissal();
}

Bytes Workers::share(Bytes bytes, const Control& control) {
    if (leads()) {
        for (int rank = 1; rank < inJob_.count; ++rank) {
            mailbox_->post(rank, {.kind = Kind::Shared, .bytes = bytes});
        }
        return bytes;
    }
    Message message = mailbox_->take(control.stop);
    if (message.kind != Kind::Shared) {
        giveUp(message);
    }
    return std::move(message.bytes);
}

void Workers::run(const Work& work, const Control& control) {
    if (work.workers == 0 || work.lanes == 0) {
        throw Error("work needs at least one worker and one lane");
    }
    if (inJob_.count == 1) {
        mailbox_->clear(); // Of a run that failed.
    }
    std::optional<Dealer> dealer;
    if (leads()) {
        dealer.emplace(work, *mailbox_, inJob_.count);
    }
    Crew crew(work, *mailbox_, inJob_.index);
    while (true) {
        Message message = mailbox_->take(control.stop);
        switch (message.kind) {
        case Kind::Start:
            crew.start(std::move(message));
            break;
        case Kind::Fetch:
            crew.handOver(message.place);
            break;
        case Kind::Finish:
            return;
        case Kind::Ready:
        case Kind::Done:
        case Kind::Result:
        case Kind::Written:
            control.advance(dealer->hear(std::move(message)));
            break;
        default:
            giveUp(message);
        }
    }
}

} // namespace zoneplate
