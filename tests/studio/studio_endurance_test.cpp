#include "support/edits.hpp"
#include "window_suite.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

namespace {

constexpr int kReadings = 10;
constexpr std::size_t kEditsPerWait = 10;
// In megabytes. Caches of plans, shaders and glyphs fill slowly, and the undo history up to its limit.
constexpr double kMostHeapGrowth = 6;
// CUDA also loads each kernel, and cuFFT compiles each length, when it is first needed.
constexpr double kMostGrowthWithCuda = 64;

/// Megabytes.
struct Reading {
    double heap = 0; ///< What is allocated. Unlike `resident`, it leaves out what the allocator keeps for later.
    double resident = 0;
    double device = 0; ///< Of the whole GPU; 0 for the CPU.
};

Reading readMemory(Device device) {
    const struct mallinfo2 heap = mallinfo2();
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return {static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6, pages * getpagesize() / 1e6,
            device.isCuda() ? static_cast<double>(device.totalMemory() - device.freeMemory()) / 1e6 : 0};
}

/// From a third of the way, when the caches have filled, to the last reading.
double growthOf(std::span<const Reading> readings, double Reading::* figure) {
    return readings.back().*figure - readings[readings.size() / 3 - 1].*figure;
}

} // namespace

class StudioEnduranceTest : public WindowSuite {
    Q_OBJECT

private Q_SLOTS:
    void init() { openWindow("sheets.ply", twoSheets(), quickSettings()); }

    void randomEditsLeaveMemoryFlat() {
        const Device device = driver_->outcome().device.value_or(Device::cpu());
        const int editsPerReading = std::max(caseCount(400) / kReadings, 1);
        int updates = 0;
        const QObject scope;
        connect(&driver_->studio(), &Studio::updated, &scope, [&] { ++updates; });
        QElapsedTimer clock;
        clock.start();

        Dice dice(firstSeed());
        std::vector<Reading> readings;
        qInfo(" edits updates seconds resident     heap  trimmed      GPU  trimmed (MB)");
        for (int round = 1; round <= kReadings; ++round) {
            for (int edit = 0; edit < editsPerReading; ++edit) {
                act(dice);
                // Edits come faster than their results, as in a drag.
                if (dice.oneIn(kEditsPerWait)) {
                    awaitPictures();
                }
            }
            driver_->session().edit(quickSettings(), "reset");
            VERIFY_RESULT(*driver_);
            const Reading found = readMemory(device);
            // The pool keeps blocks for a while, which would blur the figures. A budget that is too small empties it.
            driver_->session().set("memory", "1MB");
            awaitPictures();
            driver_->session().history().undo();
            VERIFY_RESULT(*driver_);
            const Reading& trimmed = readings.emplace_back(readMemory(device));
            qInfo("%6d %7d %7.0f %8.1f %8.1f %8.1f %8.0f %8.0f", round * editsPerReading, updates,
                  static_cast<double>(clock.elapsed()) / 1000, found.resident, found.heap, trimmed.heap, found.device,
                  trimmed.device);
        }
        QVERIFY(driver_->allAnswered());
        QCOMPARE_LE(growthOf(readings, &Reading::heap), device.isCuda() ? kMostGrowthWithCuda : kMostHeapGrowth);
        QCOMPARE_LE(growthOf(readings, &Reading::device), kMostGrowthWithCuda);
    }

private:
    void act(Dice& dice) {
        Session& session = driver_->session();
        if (session.conflict() || dice.oneIn(20)) {
            session.history().undo();
        } else if (dice.oneIn(30)) {
            session.history().redo();
        } else if (dice.oneIn(30)) {
            driver_->window().hologram().setView(
                dice.pick({View::Phase, View::Amplitude, View::Spectrum, View::Encoded}));
        } else if (dice.oneIn(100)) {
            driver_->dragObject({dice.pick({-3, 3}), dice.pick({-2, 2})});
        } else if (dice.oneIn(100)) {
            driver_->studio().exportTo(dice.pick({Export::Kind::Hologram, Export::Kind::Reconstruction}),
                                       scratch_ / "export.tif");
        } else if (dice.oneIn(100)) {
            dice.oneIn(2) ? driver_->studio().reload() : driver_->studio().cancel();
        } else if (const Edit edit = drawEdit(dice, session.settings()); edit.text.empty()) {
            session.reset(edit.name);
        } else {
            session.set(edit.name, edit.text);
        }
    }

    /// Unlike Driver::settle(), this neither sleeps nor waits for the figures that follow the pictures.
    void awaitPictures() const {
        QCoreApplication::processEvents();
        while (driver_->studio().busy() && driver_->outcome().request.parameters != driver_->session().parameters()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
};

ZONEPLATE_SUITE(studio_endurance, StudioEnduranceTest)
#include "studio_endurance_test.moc"
