#include "program.hpp"
#include "support/clouds.hpp"
#include "support/suite.hpp"
#include "zoneplate/io/npy.hpp"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>
#include <sys/resource.h>

#include <csignal>

using namespace zoneplate;
using namespace zoneplate::test;
namespace fs = std::filesystem;

namespace {

/// 192 tiles that all have light, so that there is time to interrupt it.
const QString kSlowJob = "generate points.ply --placement raw --wavelength 532nm --size 256x192 --offset 0,0,30mm "
                         "--method direct --tolerance 1e-8 --device cpu --tile 16 -o a.npy -o a.tif ";

bool journalHasTile(const Workspace& folder) {
    // The names of the outputs and a hash end the heading.
    const std::string_view names = "-o a.npy -o a.tif";
    const std::string journal = exists(folder / "a.npy.resume") ? folder.read("a.npy.resume") : "";
    const std::size_t start = journal.find(names);
    return start != std::string::npos && journal.size() > start + names.size() + sizeof(std::uint64_t);
}

/// Returns, with the process paused, once the journal holds a tile.
bool startAndPause(const Workspace& folder, QProcess& process, const QString& arguments) {
    folder.start(process, arguments);
    process.waitForStarted(-1);
    const auto id = static_cast<pid_t>(process.processId());
    // It runs only in short bursts, so that it cannot finish unseen.
    while (process.state() == QProcess::Running) {
        ::kill(id, SIGSTOP);
        if (journalHasTile(folder)) {
            return true;
        }
        ::kill(id, SIGCONT);
        process.waitForFinished(1);
    }
    return false;
}

bool startAndKill(const Workspace& folder) {
    QProcess process;
    const bool hasTile = startAndPause(folder, process, kSlowJob);
    process.kill();
    process.waitForFinished(-1);
    return hasTile;
}

void resumeUntilItEnds(QProcess& process) {
    ::kill(static_cast<pid_t>(process.processId()), SIGCONT);
    process.waitForFinished(-1);
}

bool haveSameFiles(const Workspace& one, const Workspace& other) {
    return one.listing() == other.listing() && one.read("a.npy") == other.read("a.npy") &&
           one.read("a.tif") == other.read("a.tif");
}

} // namespace

class LargeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPanelThatDoesNotFitGoesInTiles() {
        const Workspace folder;
        const QString generate = "generate points.ply --placement raw --wavelength 532nm --size 2000x1100 ";
        folder.succeed(generate + "-o whole.npy");
        // The first is plainly too little, and the second turns out to be.
        for (const char* memory : {"17MB", "20MB"}) {
            const Outcome outcome = folder.run(generate + "-o tiled.npy --memory " + memory);
            VERIFY_CONTAINS(outcome.errors, " tiles of ");
            QCOMPARE(outcome.output, "tiled.npy\ntiled.npy.toml\n");
            ZONEPLATE_AT_MOST(
                relativeError(planeOf(fieldIn(folder / "tiled.npy"), 0), planeOf(fieldIn(folder / "whole.npy"), 0)),
                1e-3);
        }
    }

    void framesAndWavelengthsGetTheirFiles() {
        const Workspace whole;
        const Workspace tiled;
        const QString generate = kGenerate + "--frames 2 --phase random --merge false -o a.tif -o a.npy";
        whole.succeed(generate);
        tiled.succeed(generate + " --tile 64x32");
        QCOMPARE(tiled.listing(), whole.listing());
        for (const Workspace* folder : {&whole, &tiled}) {
            folder->succeed("reconstruct a_3_450nm_002.tif -o seen.npy");
        }
        const std::vector<float> expected = intensityIn(whole / "seen.npy").samples;
        const std::vector<float> actual = intensityIn(tiled / "seen.npy").samples;
        ZONEPLATE_AT_MOST(relativeError({actual.begin(), actual.end()}, {expected.begin(), expected.end()}), 0.02);
        ZONEPLATE_AT_MOST(
            relativeError(planeOf(fieldIn(tiled / "a_002.npy"), 2), planeOf(fieldIn(whole / "a_002.npy"), 2)), 1e-3);
    }

    void anInterruptedRunGoesOn_data() {
        QTest::addColumn<int>("signal");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("said");
        QTest::newRow("killed") << SIGKILL << "" << "";
        QTest::newRow("killed while measuring") << SIGKILL << "--encoding double-phase" << "";
        // A shell may have its children ignore SIGINT, which is otherwise treated alike.
        QTest::newRow("cancelled") << SIGTERM << "" << "the same command goes on";
        QTest::newRow("disk full") << 0 << "" << "cannot be written";
    }

    void anInterruptedRunGoesOn() {
        QFETCH(const int, signal);
        QFETCH(const QString, options);
        QFETCH(const QString, said);
        const Workspace undisturbed;
        undisturbed.succeed(kSlowJob + options);

        Workspace folder;
        folder.write("a.tif", "kept");
        QProcess process;
        QVERIFY(startAndPause(folder, process, kSlowJob + options));
        VERIFY_CONTAINS(folder.run(kSlowJob + options).errors, "another run is writing");
        const auto id = static_cast<pid_t>(process.processId());
        const rlimit small{100'000, 100'000};
        QCOMPARE(signal != 0 ? ::kill(id, signal) : ::prlimit(id, RLIMIT_FSIZE, &small, nullptr), 0);
        resumeUntilItEnds(process);
        VERIFY_CONTAINS(process.readAllStandardError().toStdString(), said.toStdString());
        QCOMPARE(folder.listing(), "a.npy.part a.npy.resume a.tif a.tif.part points.ply");
        QCOMPARE(folder.read("a.tif"), "kept");
        QVERIFY(folder.read("a.npy.part").starts_with("part") && folder.read("a.tif.part").starts_with("part"));

        folder.write("a.npy.resume", folder.read("a.npy.resume") + "an entry that was cut off");
        VERIFY_CONTAINS(folder.run(kSlowJob + options).errors, "resuming");
        QVERIFY(haveSameFiles(folder, undisturbed));
    }

    void finishedTilesAreKeptWhileTheyCanBeUsed_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("said");
        QTest::newRow("nothing") << "" << "resuming";
        QTest::newRow("memory") << "--memory 300MB" << "tiles of 16x16; resuming";
        QTest::newRow("tile") << "--tile 64" << "tiles of 16x16; resuming";
        QTest::newRow("part") << "" << "starting afresh";
    }

    void finishedTilesAreKeptWhileTheyCanBeUsed() {
        QFETCH(const QString, options);
        QFETCH(const QString, said);
        Workspace folder;
        QVERIFY(startAndKill(folder));
        // This stays only if the first tile is not made again.
        constexpr std::size_t kFirstSampleAt = 128;
        folder.write("a.npy.part", folder.read("a.npy.part").replace(kFirstSampleAt, 7, "witness"));
        const bool isWhole = said != "starting afresh";
        if (!isWhole) {
            fs::remove(folder / "a.tif.part");
        }
        const Outcome outcome = folder.run(kSlowJob + options);
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, said.toStdString());
        QCOMPARE(folder.read("a.npy").substr(kFirstSampleAt, 7) == "witness", isWhole);
    }

    void anotherJobLeavesFinishedTilesAlone() {
        Workspace folder;
        QVERIFY(startAndKill(folder));
        const auto kept = [&] { return folder.listing() + folder.read("a.npy.part") + folder.read("a.npy.resume"); };
        const std::string before = kept();
        VERIFY_CONTAINS(folder.run(kSlowJob + "--model fresnel").errors,
                        "with --model rs, and this one has --model fresnel");
        VERIFY_CONTAINS(folder.run(kSlowJob + "-o b.tif").errors, "this one has -o a.npy -o a.tif -o b.tif");
        folder.write("points.ply", edited(folder.read("points.ply"), "0.014", "0.015"));
        VERIFY_CONTAINS(folder.run(kSlowJob).errors, "this one has 3 points of checksum");
        QVERIFY(kept() == before);

        fs::remove(folder / "a.npy.resume");
        folder.succeed(kSlowJob + "--size 32x32");
        QCOMPARE(folder.listing(), "a.npy a.npy.toml a.tif points.ply");
    }

    void workersAndRanksWriteTheSameFiles_data() {
        QTest::addColumn<int>("ranks");
        QTest::newRow("two workers") << 0;
        QTest::newRow("four ranks") << 4;
    }

    void workersAndRanksWriteTheSameFiles() {
        QFETCH(const int, ranks);
        if (ranks > 0 && !canRunRanks()) {
            QSKIP("there is no mpirun, or the build has no MPI");
        }
        const QString generate = kGenerate + "--encoding bipolar --tile 32x16 -o a.npy -o a.tif --device cpu";
        const Workspace alone;
        const Workspace together;
        const std::string names = alone.succeed(generate);
        const Outcome outcome = together.run(generate + (ranks > 0 ? "" : ",cpu"), ranks);
        QVERIFY2(outcome.output == names, outcome.errors.c_str());
        QCOMPARE(together.listing(), alone.listing());
        QVERIFY(together.read("a.npy") == alone.read("a.npy"));
        // The parameters, at the end of an image, name the devices.
        const std::size_t pixels = 4096 + 3 * 96 * 64;
        QVERIFY(together.read("a.tif").substr(0, pixels) == alone.read("a.tif").substr(0, pixels));
    }

    void whatCannotBeDoneIsRefusedAtOnce_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* options, const char* cause) { QTest::newRow(options) << options << cause; };
        row("-o a.png", "need at least 189 GB, and the job may use 100 MB; a.png cannot be written in tiles");
        row("-o a.tif --encoding optimised-phase", "optimises all pixels together");
        row("-o a.tif --encoding diffused-binary", "passes each pixel's error on");
        row("-o a.tif --encoding ssb --tile 4096", "filters the whole field");
        row("-o a.tif --packing rgb", "the packing rgb cannot");
        row("-o a.npy --size 262144x262144 --frames 500", "the hologram needs 825 TB, and the disk has");
        row("-o a.tif --turntable 3", "the job may use 100 MB; a sequence is not made in tiles");
        row("-o a.npy --size 262145x2", "outside the range 1 to 262144");
        row("-o a.npy --tile 0", "tile: 0 is outside");
        row("-o a.npy --window 10x10", "window: '10x10' is not a size, a column and a row");
        row("-o a.npy --window 10x10+65530+0", "does not lie within the hologram's 65536x65536 pixels");
    }

    void whatCannotBeDoneIsRefusedAtOnce() {
        QFETCH(const QString, options);
        QFETCH(const QString, cause);
        Workspace folder;
        folder.write("points.ply", "This is never read.");
        const Outcome outcome = folder.run("generate points.ply --size 65536x65536 --memory 100MB " + options);
        QCOMPARE_GT(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, cause.toStdString());
        QCOMPARE(folder.listing(), "points.ply");
    }

    void smoothSurfacesAreNotSampledTooCoarsely() {
        const Workspace folder;
        const Outcome outcome =
            folder.run("generate :sample --size 131072x131072 --window 16x16+65536+65536 --phase smooth -o a.npy");
        VERIFY_CONTAINS(outcome.errors, "ghost images");
        QCOMPARE(folder.listing(), "points.ply");
    }

    void aWindowIsReconstructed() {
        const Workspace folder;
        folder.succeed(kGenerate + "--wavelength 532nm --flip both --bits 1 --tile 32 -o a.npy -o a.tif");
        for (const char* input : {"a.npy", "a.tif", "--config a.tif"}) {
            folder.succeed(QString("reconstruct %1 --window 50x40+5+3 -o seen.npy").arg(input));
            const Planes<float> seen = intensityIn(folder / "seen.npy");
            QVERIFY(seen.size == (Size{50, 40}));
            QCOMPARE(brightestPixel(seen, 0), (kWhitePixel / 96 - 3) * 50 + kWhitePixel % 96 - 5);
        }
    }

    void ofAHugeFieldOnlyAWindowIsRead() {
        Workspace folder;
        folder.succeed("generate points.ply --wavelength 532nm --placement raw --size 32x32 -o a.npy");
        folder.write("a.npy.toml", edited(folder.read("a.npy.toml"), "32x32", "65536x65536"));
        const std::string header = npyFieldHeader({65536, 65536}, 1, false);
        fs::resize_file(folder.write("a.npy", header), header.size() + (std::size_t{8} << 32U)); // A hole, on no disk.

        VERIFY_CONTAINS(folder.run("reconstruct a.npy -o seen.png").errors, "--window 4096x4096+30720+30720");
        VERIFY_CONTAINS(folder.succeed("info a.npy"), "65536x65536");
        folder.succeed("generate a.npy --window 30x20+65506+65516 -o corner.npy");
        QVERIFY(fieldIn(folder / "corner.npy").size == (Size{30, 20}));
        VERIFY_CONTAINS(folder.read("corner.npy.toml"), "65536x65536+65506+65516");
    }

    void benchKeepsToOnePieceForAnEncodingThatNeedsIt() {
        const Outcome outcome = Workspace().run("bench points.ply --size 4096x4096 --memory 100MB --encoding ssb");
        VERIFY_CONTAINS(outcome.errors, "a field of 4096x4096 takes 403 MB");
    }

    void benchTimesTilesWithoutWriting() {
        const Workspace folder;
        const QJsonObject bench =
            QJsonDocument::fromJson(
                folder.succeed("bench points.ply --placement raw --size 96x64 --tile 32 --json").c_str())
                .object();
        QCOMPARE(bench["tiles"].toInt(), 6);
        QCOMPARE(bench["delivered_bytes"].toInt(), 96 * 64 * 3 * 8);
        QCOMPARE_GT(bench["peak_memory_bytes"].toDouble(), 0);
        QCOMPARE_GT(bench["peak_host_memory_bytes"].toDouble(), 1e6);
        QCOMPARE(folder.listing(), "points.ply");
    }
};

ZONEPLATE_SUITE(large, LargeTest)
#include "large_test.moc"
