#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/pipeline/ranks.hpp"

#include <functional>
#include <memory>

namespace zoneplate {

/// Numbered tasks, such as tiles or frames, and what to do with them.
struct Work {
    /// How many workers this process has: one for each of its devices, each with a Pipeline of its own.
    std::size_t workers = 1;
    /// Any numbers, in the order in which they are to be written. Only the leader's list is read.
    std::vector<std::uint64_t> tasks;
    /// Runs on a thread of worker 0 to `workers` − 1. The control stops it when the job fails anywhere.
    std::function<Bytes(std::size_t worker, std::uint64_t task, const Control& control)> compute;
    /// Runs on the leader, on one thread and in the order of `tasks`, while later tasks are computed.
    std::function<void(std::uint64_t task, Bytes result)> write;
    /// How many tasks a worker takes at once. With more than one, `compute` locks its Pipeline, and what it does
    /// outside the lock, such as loading and compressing, overlaps the work of the device.
    std::size_t lanes = 1;
};

class Mailbox;

/// Spreads tasks over the devices of this process and of every other rank. All ranks run the same code, and make the
/// same calls in the same order:
///
///     Workers::together(ranks, [&](Workers& workers) {
///         std::vector<Pipeline> pipelines = ...one for each of selectDevices(choice, workers.onMachine())...;
///         workers.run({pipelines.size(), workers.leads() ? missingTiles() : Tasks(), compute, write});
///     });
///
/// A task goes to whichever worker is free. Its result stays with that worker until the writer is ready for it, so a
/// worker holds at most `lanes` + 1 results, finished or not, and the leader two more from other ranks.
class Workers {
public:
    /// This process alone.
    Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Runs `job` as one of `ranks`, or alone if that is null, and waits for the other ranks. The leader throws what
    /// its job threw, which is the error of any rank that it was waiting for. Other ranks throw nothing.
    static void together(Ranks* ranks, const std::function<void(Workers&)>& job);

    /// Whether this is rank 0, which alone prints and writes.
    [[nodiscard]] bool leads() const { return inJob_.index == 0; }
    [[nodiscard]] Seat inJob() const { return inJob_; }
    [[nodiscard]] Seat onMachine() const { return onMachine_; }
    /// Stops when the leader has left the job, so that other ranks can give up what they do between calls.
    [[nodiscard]] std::stop_token dismissal() const;

    /// Gives every rank the leader's bytes.
    Bytes share(Bytes bytes, const Control& control = {});

    /// Returns when every result is written, with progress on the leader. The first error or stop anywhere stops all
    /// workers, and is thrown by the leader with its type; what was written until then is a start of `tasks`.
    void run(const Work& work, const Control& control = {});

private:
    explicit Workers(Ranks* ranks);

    Seat inJob_;
    Seat onMachine_;
    std::unique_ptr<Mailbox> mailbox_;
};

} // namespace zoneplate
