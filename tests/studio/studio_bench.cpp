// studio_bench [FILE [SCREENSHOT.png]] [--parameter value...]
//
// Opens the real window, drags the object round with mouse events, and prints what the window achieved.
// ZONEPLATE_BENCH_SECONDS sets the length of the drag.

#include "gl/gl.hpp"
#include "model/command_line.hpp"
#include "model/figures.hpp"
#include "model/text.hpp"
#include "widgets/image_pane.hpp"
#include "widgets/message_bar.hpp"
#include "widgets/scene_pane.hpp"
#include "window/main_window.hpp"
#include "zoneplate/cloud/sample_scene.hpp"

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

#include <ctime>
#include <iostream>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace std::chrono_literals;

namespace {

constexpr auto kMousePeriod = 4ms;
constexpr double kCircleRadius = 12; // Pixels.
constexpr double kCircleStep = 0.15; // Radians, enough to reach another pixel each time.

/// The processor time that this thread has used. Unlike the clock, it leaves out what other programs took.
Milliseconds threadTime() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Times every event that the interface thread handles, and the gaps in a heartbeat that only that thread keeps up.
class TimedApplication : public QApplication {
public:
    TimedApplication(int& argc, char** argv) : QApplication(argc, argv) {
        heartbeat_.setTimerType(Qt::PreciseTimer);
        connect(&heartbeat_, &QTimer::timeout, [this] {
            stall_ = std::max(stall_, Milliseconds(Clock::now() - beat_));
            work_ = std::max(work_, threadTime() - workAtBeat_);
            beat_ = Clock::now();
            workAtBeat_ = threadTime();
        });
        heartbeat_.start(1ms);
    }

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread()) {
            return QApplication::notify(receiver, event);
        }
        // Paint events are told apart, as they are what a repaint of the window consists of.
        const bool surface = qobject_cast<Canvas*>(receiver->parent()) != nullptr;
        const Kind kind{(surface ? receiver->parent() : receiver)->metaObject()->className(), event->type()};
        const bool counted = depth_++ == 0 || kind.second == QEvent::Paint;
        const Clock::time_point start = Clock::now();
        const bool handled = QApplication::notify(receiver, event);
        if (--depth_; counted) {
            Cost& cost = costs_[kind];
            const Milliseconds time = Clock::now() - start;
            cost = {cost.count + 1, cost.total + time, std::max(cost.longest, time)};
        }
        return handled;
    }

    void restart() {
        costs_.clear();
        stall_ = work_ = {};
        workAtBeat_ = threadTime();
        beat_ = Clock::now();
    }

    /// The longest stall since the last call, and the events that took the most time.
    FactSection conclude(const QString& title) {
        FactSection section{title,
                            {{"Longest stall", showDuration(stall_.count())},
                             {"Longest work, in processor time", showDuration(work_.count())}}};
        std::vector<std::pair<Kind, Cost>> costs(costs_.begin(), costs_.end());
        std::ranges::sort(costs, std::greater(), [](const auto& entry) { return entry.second.total; });
        costs.resize(std::min<std::size_t>(costs.size(), 12));
        for (const auto& [kind, cost] : costs) {
            const char* type = QMetaEnum::fromType<QEvent::Type>().valueToKey(kind.second);
            section.facts.push_back(
                {QString(kind.first).section(':', -1) + ' ' + type,
                 QString("%1 times, mean %2, longest %3")
                     .arg(QString::number(cost.count), showDuration(cost.total.count() / cost.count),
                          showDuration(cost.longest.count()))});
        }
        restart();
        return section;
    }

private:
    using Kind = std::pair<const char*, QEvent::Type>;
    struct Cost {
        int count = 0;
        Milliseconds total{};
        Milliseconds longest{};
    };

    std::map<Kind, Cost> costs_;
    int depth_ = 0;
    QTimer heartbeat_;
    Clock::time_point beat_;
    Milliseconds stall_{};
    Milliseconds workAtBeat_{};
    Milliseconds work_{};
};

/// Runs the event loop, as the program does, until the condition holds.
void runUntil(const std::function<bool()>& done, std::chrono::milliseconds period = 20ms) {
    QEventLoop loop;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    QObject::connect(&timer, &QTimer::timeout, [&] {
        if (done()) {
            loop.quit();
        }
    });
    timer.start(period);
    loop.exec();
}

void settle(MainWindow& window) {
    runUntil([&] {
        return !window.studio().busy() && window.hologram().canvas().settled() &&
               window.reconstruction().canvas().settled();
    });
}

FactSection drag(MainWindow& window, std::chrono::duration<double> length) {
    const QObject scope;
    std::map<std::uint64_t, std::set<const ImagePane*>> painted;
    for (const ImagePane* pane : {&window.hologram(), &window.reconstruction()}) {
        QObject::connect(&pane->canvas(), &ImageCanvas::painted, &scope,
                         [&painted, pane](std::uint64_t hologram) { painted[hologram].insert(pane); });
    }
    const std::uint64_t first = window.studio().outcome()->hologram;
    std::set<std::uint64_t> previews;
    std::vector<double> times;
    QObject::connect(&window.studio(), &Studio::updated, &scope, [&] {
        const Outcome& outcome = *window.studio().outcome();
        times.push_back(outcome.milliseconds);
        if (outcome.preview) {
            previews.insert(outcome.hologram);
        }
    });

    const SceneCanvas& scene = window.scene().canvas();
    const QPoint centre = scene.mapTo(&window, scene.objectOutline().center().toPoint());
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, centre);
    const Clock::time_point start = Clock::now();
    int moves = 0;
    runUntil(
        [&] {
            const double angle = kCircleStep * ++moves;
            const QPoint place = centre + (kCircleRadius * QPointF(std::cos(angle), std::sin(angle))).toPoint();
            // Unlike QTest::mouseMove(), this leaves the other events to the event loop.
            qt_handleMouseEvent(window.windowHandle(), place, window.mapToGlobal(place), Qt::LeftButton, Qt::NoButton,
                                QEvent::MouseMove, {}, ++QTest::lastMouseTimestamp);
            return Clock::now() - start > length;
        },
        kMousePeriod);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    const auto rate = [&](bool preview) {
        const auto count = std::ranges::count_if(painted, [&](const auto& entry) {
            return entry.first != first && entry.second.size() == 2 && previews.contains(entry.first) == preview;
        });
        return QString::number(static_cast<double>(count) / seconds, 'f', 1);
    };
    std::ranges::sort(times);
    const FactSection section{"Dragging",
                              {{"Distinct holograms with reconstructions painted a second", rate(false)},
                               {"Quick previews painted a second", rate(true)},
                               {"Mouse moves a second", QString::number(moves / seconds, 'f', 1)},
                               {"Results received a second", QString::number(double(times.size()) / seconds, 'f', 1)},
                               {"Median time of a result", showDuration(times.empty() ? 0 : times[times.size() / 2])}}};
    QTest::mouseMove(window.windowHandle(), centre);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, centre);
    return section;
}

FactSection describeSetUp(MainWindow& window) {
    ImageCanvas& canvas = window.reconstruction().canvas();
    const Outcome& outcome = *window.studio().outcome();
    const Transfer transfer = canvas.transfer().value_or(Transfer{.obstacle = "nothing was shown"});
    return {"Set-up",
            {{"Command", equivalentCommand(outcome.request.source, window.studio().session().settings())},
             {"Points", showCount(outcome.scene ? outcome.scene->points : 0)},
             {"Device", outcome.device ? QString::fromStdString(outcome.device->name()) : "none"},
             {"OpenGL", openGlRenderer()},
             {"Window", QString("%1x%2").arg(window.width()).arg(window.height())},
             {"Interop", transfer.interop ? "active" : "off: " + transfer.obstacle},
             {"Messages", window.findChild<MessageBar*>()->text() + canvas.failure()}}};
}

void print(const FactSection& section) {
    std::cout << asText({section}).toStdString() << std::flush;
}

int measure(TimedApplication& application, const Arguments& arguments) {
    MainWindow window;
    window.show();
    if (!QTest::qWaitForWindowExposed(&window, 60'000) || openGlRenderer().isEmpty()) {
        throw Error("no OpenGL window could be opened");
    }
    QTest::qWait(300);
    application.restart();
    window.studio().open(arguments.files.isEmpty() ? kSampleSceneName : toPath(arguments.files[0]), arguments.settings);
    settle(window);
    const FactSection loading = application.conclude("Interface thread while loading");
    print(describeSetUp(window));
    print(loading);
    if (window.studio().outcome()->frames.empty() || window.scene().canvas().objectOutline().isEmpty()) {
        throw Error("there is no object to drag");
    }

    const int seconds = qEnvironmentVariableIntValue("ZONEPLATE_BENCH_SECONDS");
    application.restart();
    print(drag(window, std::chrono::seconds(seconds > 0 ? seconds : 5)));
    print(stageTimes(*window.studio().outcome()));
    settle(window);
    print(application.conclude("Interface thread while dragging, and until the full result is shown"));
    if (arguments.files.size() > 1 && !window.grab().save(arguments.files[1])) {
        throw Error("the screenshot could not be written");
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    // The default layout is measured, and the user's own is left alone.
    const QTemporaryDir preferences;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(preferences.path()));
    prepareApplication();
    TimedApplication application(argc, argv);
    try {
        const Arguments arguments = parseArguments(QCoreApplication::arguments());
        std::cout << arguments.reply.toStdString();
        return arguments.reply.isEmpty() ? measure(application, arguments) : 0;
    } catch (const std::exception& error) {
        std::cerr << "studio_bench: " << error.what() << '\n';
        return 1;
    }
}
