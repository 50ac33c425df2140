#include "support/suite.hpp"
#include "zoneplate/pipeline/workers.hpp"

#include <QTest>

#include <deque>
#include <latch>
#include <mutex>
#include <numeric>
#include <set>
#include <thread>

using namespace zoneplate;

namespace {

using Tasks = std::vector<std::uint64_t>;

/// Ranks that are threads of this process.
class ThreadRanks final : public Ranks {
public:
    struct Boxes {
        std::mutex mutex;
        std::vector<std::deque<Letter>> letters;
    };

    ThreadRanks(Boxes& boxes, int rank) : boxes_(boxes), rank_(rank) {}

    [[nodiscard]] Seat inJob() const override { return {rank_, static_cast<int>(boxes_.letters.size())}; }
    [[nodiscard]] Seat onMachine() const override { return inJob(); }
    bool keepSending() override { return false; }

    void send(int rank, Letter letter) override {
        const std::scoped_lock lock(boxes_.mutex);
        boxes_.letters[rank].push_back(std::move(letter));
    }

    std::optional<Letter> receive() override {
        const std::scoped_lock lock(boxes_.mutex);
        std::deque<Letter>& box = boxes_.letters[rank_];
        if (box.empty()) {
            return std::nullopt;
        }
        Letter letter = std::move(box.front());
        box.pop_front();
        return letter;
    }

private:
    Boxes& boxes_;
    int rank_;
};

void onRanks(int count, const std::function<void(Workers&)>& job) {
    ThreadRanks::Boxes boxes{.letters = std::vector<std::deque<Letter>>(count)};
    const auto join = [&](int rank) {
        ThreadRanks ranks(boxes, rank);
        Workers::together(&ranks, job);
    };
    std::vector<std::jthread> others;
    for (int rank = 1; rank < count; ++rank) {
        others.emplace_back(join, rank);
    }
    join(0);
}

Tasks firstTasks(std::size_t count) {
    Tasks tasks(count);
    std::iota(tasks.begin(), tasks.end(), 0);
    return tasks;
}

Bytes resultOf(std::uint64_t task) {
    return Bytes(task % 7, static_cast<std::byte>(task));
}

Bytes waitForStop(const Control& control) {
    while (true) {
        control.advance(0);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void discard(std::uint64_t /*task*/, const Bytes& /*result*/) {}

} // namespace

class WorkersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyWorkerComputesAndResultsComeInOrder_data() {
        QTest::addColumn<int>("ranks");
        QTest::addColumn<int>("workers");
        QTest::addColumn<int>("lanes");
        QTest::newRow("alone") << 1 << 1 << 1;
        QTest::newRow("three workers") << 1 << 3 << 1;
        QTest::newRow("four ranks") << 4 << 1 << 1;
        QTest::newRow("all at once") << 3 << 2 << 2;
    }

    void everyWorkerComputesAndResultsComeInOrder() {
        QFETCH(const int, ranks);
        QFETCH(const int, workers);
        QFETCH(const int, lanes);
        Tasks tasks = firstTasks(100);
        std::ranges::reverse(tasks);
        std::erase_if(tasks, [](std::uint64_t task) { return task % 3 == 0; });
        std::mutex mutex;
        std::set<std::pair<int, std::size_t>> used;
        int held = 0;
        int mostHeld = 0;
        Tasks written;
        double progress = 0;
        onRanks(ranks, [&](Workers& team) {
            const auto compute = [&](std::size_t worker, std::uint64_t task, const Control&) {
                const std::scoped_lock lock(mutex);
                used.emplace(team.inJob().index, worker);
                mostHeld = std::max(mostHeld, ++held);
                return resultOf(task);
            };
            const auto write = [&](std::uint64_t task, const Bytes& result) {
                const std::scoped_lock lock(mutex);
                --held;
                written.push_back(result == resultOf(task) && team.leads() ? task : 0);
            };
            team.run({static_cast<std::size_t>(workers), team.leads() ? tasks : Tasks(), compute, write,
                      static_cast<std::size_t>(lanes)},
                     {.progress = [&](double share) { progress = share; }});
        });
        QCOMPARE(written, tasks);
        QCOMPARE(std::ssize(used), ranks * workers);
        QCOMPARE_LE(mostHeld, ranks * workers * (lanes + 1));
        QCOMPARE(progress, 1.0);
    }

    void computingGoesOnWhileAResultIsWritten() {
        std::latch secondIsComputed(1);
        std::latch firstIsBeingWritten(1);
        Tasks written;
        const auto compute = [&](std::size_t, std::uint64_t task, const Control&) {
            if (task == 1) {
                firstIsBeingWritten.wait();
                secondIsComputed.count_down();
            }
            return Bytes();
        };
        Workers().run({1, firstTasks(2), compute, [&](std::uint64_t task, const Bytes&) {
                           if (task == 0) {
                               firstIsBeingWritten.count_down();
                               secondIsComputed.wait();
                           }
                           written.push_back(task);
                       }});
        QCOMPARE(written, firstTasks(2));
    }

    void oneRunCanDecideTheNext() {
        std::vector<Bytes> results;
        onRanks(3, [&](Workers& team) {
            team.run({1, {}, {}, {}});
            const Bytes shared = team.share(team.leads() ? resultOf(5) : Bytes());
            team.run({1, firstTasks(6), [&](std::size_t, std::uint64_t, const Control&) { return Bytes(shared); },
                      [&](std::uint64_t, Bytes result) { results.push_back(std::move(result)); }});
        });
        QCOMPARE(results, std::vector(6, resultOf(5)));
    }

    void anErrorOnAnyRankStopsAllAndKeepsItsType() {
        for (const int failing : {0, 2}) {
            try {
                onRanks(3, [failing](Workers& team) {
                    const auto compute = [&](std::size_t, std::uint64_t, const Control& control) {
                        if (team.inJob().index == failing) {
                            throw ParameterError("size", "too large");
                        }
                        return waitForStop(control);
                    };
                    team.run({1, firstTasks(9), compute, discard});
                });
                QFAIL("nothing was thrown");
            } catch (const ParameterError& error) {
                QCOMPARE(error.parameter(), "size");
                QCOMPARE(error.what(), failing == 0 ? "too large" : "rank 2: too large");
            }
        }
    }

    void aRankThatNeverStartsEndsTheJob() {
        for (const int missing : {0, 1}) {
            QVERIFY_THROWS_EXCEPTION(FileError, onRanks(3, [missing](Workers& team) {
                                         if (team.inJob().index == missing) {
                                             throw FileError("no cloud");
                                         }
                                         team.share({});
                                         team.run({1, {}, {}, {}});
                                     }));
        }
        QVERIFY_THROWS_EXCEPTION(Error, onRanks(2, [](Workers& team) {
                                     if (team.leads()) {
                                         team.run({1, {}, {}, {}});
                                     }
                                 }));
    }

    void aStopOnAnyRankStopsAll() {
        QVERIFY_THROWS_EXCEPTION(Cancelled, onRanks(2, [](Workers& team) {
                                     const std::stop_source source;
                                     const auto compute = [&](std::size_t, std::uint64_t, const Control& control) {
                                         if (!team.leads()) {
                                             source.request_stop();
                                         }
                                         return waitForStop(control);
                                     };
                                     team.run({1, firstTasks(4), compute, discard}, {source.get_token()});
                                 }));
    }

    void aFailedWriteLeavesAStartOfTheTasksAndTheWorkersUsable() {
        Workers team;
        Tasks written;
        std::size_t room = 5;
        const Work work{2, firstTasks(20),
                        [](std::size_t, std::uint64_t task, const Control&) { return resultOf(task); },
                        [&](std::uint64_t task, const Bytes&) {
                            if (written.size() == room) {
                                throw FileError("the disk is full");
                            }
                            written.push_back(task);
                        }};
        QVERIFY_THROWS_EXCEPTION(FileError, team.run(work));
        QCOMPARE(written, firstTasks(5));
        written.clear();
        room = 20;
        team.run(work);
        QCOMPARE(written, firstTasks(20));
    }

    void devicesAreDealtOutAmongTheRanksOfAMachine() {
        QCOMPARE(selectDevices("cpu,cpu,cpu").devices, std::vector(3, Device::cpu()));
        QCOMPARE(selectDevices("cpu,cpu,cpu", {0, 2}).devices.size(), 2U);
        QCOMPARE(selectDevices("cpu,cpu,cpu", {1, 2}).devices.size(), 1U);
        QCOMPARE(selectDevices("cpu", {3, 4}).devices.size(), 1U);
        QCOMPARE(selectDevices("auto", {3, 4}).devices.size(), 1U);
        QCOMPARE(selectDevices("all").devices.front().isCuda(), selectDevice("auto").device.isCuda());
        QCOMPARE(selectDevices("cpu,999", {0, 2}).devices, std::vector{Device::cpu()});
        QVERIFY_THROWS_EXCEPTION(DeviceError, selectDevices("cpu,999", {1, 2}));
    }
};

ZONEPLATE_SUITE(workers, WorkersTest)
#include "workers_test.moc"
