#include "model/worker.hpp"

#include "model/preview.hpp"
#include "model/text.hpp"
#include "model/workbench.hpp"

namespace zoneplate::studio {
namespace {

using namespace std::chrono_literals;

// How long a job may go on once a newer request waits. Cancelling at once would show nothing until a drag ends.
constexpr Milliseconds kPatienceWithFull = 300ms;
constexpr Milliseconds kPatienceWithPreview = 5s;
// A drag has paused for this long before the full result is begun.
constexpr Milliseconds kPause = 120ms;

} // namespace

Worker::Worker() : thread_([this](const std::stop_token& quit) { run(quit); }) {}

Worker::~Worker() {
    const std::scoped_lock lock(mutex_);
    exports_.clear();
    waiting_.reset();
    running_.request_stop();
}

void Worker::request(Request request) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(request);
    wake_.notify_one();
}

void Worker::enqueue(Export job) {
    const std::scoped_lock lock(mutex_);
    exports_.push_back(std::move(job));
    ++unannouncedExports_;
    wake_.notify_one();
}

void Worker::cancel() {
    std::unique_lock lock(mutex_);
    running_.request_stop();
    const bool dropped = task_ != Task::Export && std::exchange(waiting_, std::nullopt).has_value();
    lock.unlock();
    if (dropped) {
        Q_EMIT abandoned();
    }
}

bool Worker::busy() const {
    const std::scoped_lock lock(mutex_);
    return task_ != Task::None || waiting_ || mailbox_ || unannouncedMerits_ > 0 || exporting();
}

void Worker::run(const std::stop_token& quit) {
    yieldToInterface();
    Workbench bench;
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, quit, [this] { return waiting_ || !exports_.empty(); })) {
        const std::stop_source stop = running_ = {};
        task_ = exports_.empty() ? Task::Request : Task::Export;
        if (task_ == Task::Request) {
            const Request request = std::exchange(waiting_, std::nullopt).value_or(Request{});
            lock.unlock();
            serve(bench, request, stop);
        } else {
            const Export job = std::move(exports_.front());
            exports_.pop_front();
            lock.unlock();
            write(bench, job, stop.get_token());
        }
        board_.end();
        lock.lock();
        task_ = Task::None;
    }
    lock.unlock();
}

void Worker::serve(Workbench& bench, const Request& request, std::stop_source stop) {
    try {
        board_.begin(tr("Computing"));
        const bool previewed = bench.wantsPreview(request);
        if (previewed) {
            // Where only the preview fails, say on too coarse a pitch, the full result is worth waiting for.
            Outcome preview = bench.compute(request, true, impatient(request, stop, kPatienceWithPreview));
            preview.failure.clear();
            publish(std::move(preview));
            if (interrupted(request, stop.get_token(), kPause)) {
                return;
            }
        }
        Outcome full = bench.compute(request, false, impatient(request, stop, previewed ? 0ms : kPatienceWithFull));
        const bool reconstructed = full.frames.contains(View::Reconstruction);
        publish(std::move(full));
        if (reconstructed) {
            board_.end();
            measure(bench, request, stop.get_token());
        }
    } catch (const Cancelled&) {
        const std::scoped_lock lock(mutex_);
        if (!waiting_) {
            QMetaObject::invokeMethod(this, &Worker::abandoned, Qt::QueuedConnection);
        }
    }
}

void Worker::measure(Workbench& bench, const Request& request, const std::stop_token& stop) {
    const auto giveWay = [&](double /*share*/) {
        if (interrupted(request, stop, 0ms)) {
            throw Cancelled();
        }
    };
    Merit merit{request};
    try {
        if (interrupted(request, stop, kPause)) {
            return;
        }
        merit = bench.measure(request, {stop, giveWay});
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        merit.failure = explain(error);
    }
    ++unannouncedMerits_;
    QMetaObject::invokeMethod(this, [this, merit] {
        --unannouncedMerits_;
        Q_EMIT measured(merit);
    });
}

void Worker::write(Workbench& bench, const Export& job, const std::stop_token& stop) {
    board_.begin(tr("Exporting %1").arg(toText(job.file.filename())));
    QStringList files;
    QString failure;
    try {
        for (const auto& file : bench.write(job, {stop, [this](double share) { board_.advance(share); }})) {
            files << toText(file);
        }
    } catch (const std::exception& error) {
        failure = tr("%1 was not exported: %2").arg(toText(job.file.filename()), explain(error));
    }
    QMetaObject::invokeMethod(this, [this, files, failure] {
        --unannouncedExports_;
        if (failure.isEmpty()) {
            Q_EMIT exported(files);
        } else {
            Q_EMIT exportFailed(failure);
        }
    });
}

Control Worker::impatient(const Request& request, std::stop_source& stop, Milliseconds patience) {
    const auto deadline = Clock::now() + patience;
    return {stop.get_token(), [this, &request, &stop, deadline](double share) {
                board_.advance(share);
                if (Clock::now() < deadline) {
                    return;
                }
                const std::scoped_lock lock(mutex_);
                if (waiting_ &&
                    (waiting_->source != request.source || !giveSameField(waiting_->parameters, request.parameters))) {
                    stop.request_stop();
                }
            }};
}

bool Worker::interrupted(const Request& request, const std::stop_token& stop, Milliseconds pause) {
    std::unique_lock lock(mutex_);
    const bool other = wake_.wait_for(lock, stop, pause, [this] { return waiting_ || !exports_.empty(); });
    if (stop.stop_requested()) {
        throw Cancelled();
    }
    if (other && !waiting_) {
        waiting_ = request; // An export goes first.
    }
    return other;
}

void Worker::publish(Outcome outcome) {
    auto fresh = std::make_shared<const Outcome>(std::move(outcome));
    std::unique_lock lock(mutex_);
    const OutcomePtr skipped = std::exchange(mailbox_, std::move(fresh));
    lock.unlock();
    if (!skipped) {
        QMetaObject::invokeMethod(this, [this] {
            std::unique_lock taking(mutex_);
            const OutcomePtr newest = std::exchange(mailbox_, nullptr);
            taking.unlock();
            Q_EMIT computed(newest);
        });
    }
}

} // namespace zoneplate::studio
