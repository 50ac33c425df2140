#pragma once

#include "model/background.hpp"
#include "model/outcome.hpp"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

namespace zoneplate::studio {

class Workbench;

/// Computes on a thread of its own. Of the requests that wait, only the newest is run; exports all are, in order.
class Worker : public QObject {
    Q_OBJECT

public:
    Worker();
    ~Worker() override;

    void request(Request request);
    void enqueue(Export job);
    /// Stops the running export, or else the running request and the one that waits. Exports that wait go ahead.
    void cancel();

    /// Stays true until the last result has been announced.
    [[nodiscard]] bool busy() const;
    [[nodiscard]] bool exporting() const { return unannouncedExports_ > 0; }
    [[nodiscard]] std::optional<Activity> activity() const { return board_.current(); }

Q_SIGNALS:
    /// Outcomes that come faster than the window takes them are skipped.
    void computed(const zoneplate::studio::OutcomePtr& outcome);
    /// Follows a full outcome with a reconstruction, unless other work comes up first.
    void measured(const zoneplate::studio::Merit& merit);
    /// A request was cancelled, and no other will take its place.
    void abandoned();
    void exported(const QStringList& files);
    void exportFailed(const QString& cause);

private:
    enum class Task : std::uint8_t { None, Request, Export };

    void run(const std::stop_token& quit);
    void serve(Workbench& bench, const Request& request, std::stop_source stop);
    void measure(Workbench& bench, const Request& request, const std::stop_token& stop);
    void write(Workbench& bench, const Export& job, const std::stop_token& stop);
    /// A control that gives up once a request for another field waits and `patience` has run out.
    Control impatient(const Request& request, std::stop_source& stop, Milliseconds patience);
    /// Waits a moment, and tells whether something else has come up.
    bool interrupted(const Request& request, const std::stop_token& stop, Milliseconds pause);
    void publish(Outcome outcome);

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Request> waiting_;
    std::deque<Export> exports_;
    std::stop_source running_;
    Task task_ = Task::None;
    OutcomePtr mailbox_;

    int unannouncedExports_ = 0; ///< Only the interface thread uses it.
    std::atomic<int> unannouncedMerits_ = 0;
    ActivityBoard board_;
    std::jthread thread_;
};

} // namespace zoneplate::studio
