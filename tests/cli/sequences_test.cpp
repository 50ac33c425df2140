#include "program.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/pipeline/files.hpp"
#include "zoneplate/scene/placement.hpp"

#include <csignal>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

const QString kSmall = " --size 96x64 --distance 10mm --wavelength 532nm ";
const QString kTurntable = "generate :sample --turntable 6 -o t.png -o t.npy" + kSmall;

/// scan_0008.xyz to scan_0010.xyz: a point that stays, and one that moves away from it.
void writeSeries(Workspace& folder) {
    folder.write("scan_0008.xyz", "0 0 0\n1 1 0\n");
    folder.write("scan_0009.xyz", "0 0 0\n2 1 0.5\n");
    folder.write("scan_0010.xyz", "0 0 0\n4 -1 1\n");
}

/// Where the parameters that a hologram carries put the points of its cloud.
std::vector<Vec3> placedPoints(const std::filesystem::path& hologram) {
    const Project project = readProject(hologram).project;
    const Document document = openDocument(project.cloud, {}, project.settings);
    std::vector<Vec3> points = document.cloud->positions;
    Box bounds;
    std::ranges::for_each(points, [&bounds](const Vec3& point) { bounds.include(point); });
    std::ranges::transform(points, points.begin(), placementTransform(bounds, project.settings.resolve()));
    return points;
}

bool isOnPanel(const Vec3& point) {
    return std::abs(point.x) < 0.401 * 96 * 8e-6 && std::abs(point.y) < 0.401 * 64 * 8e-6;
}

double powerOf(const std::filesystem::path& image) {
    return std::get<std::shared_ptr<const Hologram>>(openDocument(image).recording.at(0))->power.at(0);
}

bool haveSameFiles(const Workspace& one, const Workspace& other) {
    const QStringList names = QString::fromStdString(one.listing()).split(' ');
    return one.listing() == other.listing() && std::ranges::all_of(names, [&](const QString& name) {
               return one.read(name.toStdString()) == other.read(name.toStdString());
           });
}

} // namespace

class SequencesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStepIsMadeAgainFromItsOwnParameters() {
        Workspace folder;
        QCOMPARE(folder.succeed("generate :sample --turntable 3 --rotation 20,0,0 -o t%d.npy" + kSmall),
                 "t1.npy\nt1.npy.toml\nt2.npy\nt2.npy.toml\nt3.npy\nt3.npy.toml\n");
        folder.succeed("generate --config t2.npy.toml -o again.npy");
        QVERIFY(folder.read("again.npy") == folder.read("t2.npy"));
        QVERIFY(folder.read("t1.npy") != folder.read("t2.npy"));
    }

    void aTurntableSpinsAboutTheModelsAxisAndStaysInView() {
        Workspace folder;
        folder.write("pole.xyz", "0 -1 0\n0 1 0\n0 0 6\n0 0 -6\n");
        for (const char* rotation : {"0,0,0", "25,0,0", "25,90,10"}) {
            folder.succeed("generate pole.xyz --turntable 8 -o t.png --rotation " + (rotation + kSmall));
            const std::vector<Vec3> first = placedPoints(folder / "t_001.png");
            const Vec3 arm = first[2] - first[3];
            for (int step = 0; step < 8; ++step) {
                const std::vector<Vec3> points = placedPoints(folder / ("t_00" + std::to_string(step + 1) + ".png"));
                QVERIFY(std::ranges::all_of(points, isOnPanel));
                QCOMPARE_LT(dot(points[1] - first[1], points[1] - first[1]), 1e-24);
                QCOMPARE_LT(std::abs(dot(points[2] - points[3], arm) / dot(arm, arm) - std::cos(step * kPi / 4)), 1e-9);
            }
        }
    }

    void aSeriesKeepsItsNumbersAndOnePlacement() {
        Workspace folder;
        writeSeries(folder);
        QCOMPARE(folder.succeed("generate scan_%04d.xyz -o h.png" + kSmall), "h_0008.png\nh_0009.png\nh_0010.png\n");
        const std::vector<Vec3> first = placedPoints(folder / "h_0008.png");
        const std::vector<Vec3> last = placedPoints(folder / "h_0010.png");
        QVERIFY(first[0] == last[0]);
        QCOMPARE(last[1].x - last[0].x, 4 * (first[1].x - first[0].x));
        QVERIFY(std::ranges::all_of(last, isOnPanel));
    }

    void aSurveyThatGrowsTallIsSeenFromOneSide() {
        Workspace folder;
        folder.write("s1.xyz", "500000 4000000 10\n500100 4000100 11\n");
        folder.write("s2.xyz", "500000 4000000 10\n500100 4000100 90\n");
        folder.succeed("generate s%d.xyz -o h.png" + kSmall);
        const std::vector<Vec3> first = placedPoints(folder / "h_001.png");
        QVERIFY(first[0] == placedPoints(folder / "h_002.png")[0]);
        QCOMPARE_GT(first[1].x - first[0].x, 3e-4);
    }

    void laserPowersShareOneScale() {
        Workspace folder;
        for (const auto& [name, amplitude] : {std::pair("a1.ply", "1"), std::pair("a2.ply", "0.5")}) {
            folder.write(name,
                         std::string("ply\nformat ascii 1.0\nelement vertex 1\nproperty double x\nproperty double "
                                     "y\nproperty double z\nproperty double amplitude\nend_header\n0 0 0.01 ") +
                             amplitude + '\n');
        }
        const Outcome outcome = folder.run("generate a%d.ply --placement raw -o h.png" + kSmall);
        VERIFY_CONTAINS(outcome.errors, "0.25 to 1 at 532nm");
        QCOMPARE(powerOf(folder / "h_001.png"), 1.0);
        QCOMPARE_LT(std::abs(powerOf(folder / "h_002.png") - 0.25), 1e-4);
    }

    void stepsWrittenApartMatchTheWhole() {
        const Workspace whole;
        const Workspace parts;
        whole.succeed(kTurntable + "--frames 2");
        for (const char* steps : {"4-", "3", "-2"}) {
            parts.succeed(kTurntable + "--frames 2 --steps=" + steps);
        }
        VERIFY_CONTAINS(whole.listing(), "t_006_002.png");
        QVERIFY(haveSameFiles(whole, parts));
    }

    void twoWorkersMatchOne_data() { addDeviceRows(); }
    void twoWorkersMatchOne() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Workspace one;
        const Workspace two;
        one.succeed(kTurntable + "--device " + deviceChoice);
        two.succeed(kTurntable + "--device " + deviceChoice + ',' + deviceChoice);
        QVERIFY2(haveSameFiles(one, two), device.name().c_str());
    }

    void fourRanksMatchOne_data() { addDeviceRows(); }
    void fourRanksMatchOne() {
        ZONEPLATE_FETCH_DEVICE(device);
        if (!canRunRanks()) {
            QSKIP("there is no mpirun, or the build has no MPI");
        }
        Workspace one;
        Workspace four;
        writeSeries(one);
        writeSeries(four);
        for (const QString& job : {kTurntable, "generate scan_%04d.xyz -o h.png" + kSmall, kGenerate + "-o one.png "}) {
            const Outcome outcome = four.run(job + "--device " + deviceChoice, 4);
            QVERIFY2(outcome.status == 0, outcome.errors.c_str());
            QCOMPARE(outcome.output, one.succeed(job + "--device " + deviceChoice));
        }
        QVERIFY2(haveSameFiles(one, four), device.name().c_str());
    }

    void spreadFramesMatchOneWorkers_data() { addDeviceRows(); }
    void spreadFramesMatchOneWorkers() {
        ZONEPLATE_FETCH_DEVICE(device);
        for (const char* options :
             {"-o f.png -o f.npy", "-o f.tif --bits 10 --merge false", "-o f.tif --bits float",
              "-o f.npy --method direct --tolerance 1e-8", "-o f.png --bits 1 --packing bit-planes --frames 24"}) {
            const QString job = kGenerate + "--phase random --frames 5 " + options + " --device " + deviceChoice;
            const Workspace one;
            const Workspace several;
            const std::string names = one.succeed(job);
            const Outcome outcome = several.run(job, canRunRanks() ? 2 : 0);
            QVERIFY2(outcome.output == names && haveSameFiles(one, several), outcome.errors.c_str());
            QCOMPARE(outcome.errors.find("one device computes"), std::string::npos);
        }
        const Workspace folder;
        const QString job = kGenerate + "--phase random --frames 3 --device " + deviceChoice;
        folder.succeed(job + " -o one.npy");
        QCOMPARE(folder.run(job + ',' + deviceChoice + " -o two.npy").errors.find("one device"), std::string::npos);
        QVERIFY2(folder.read("one_003.npy") == folder.read("two_003.npy"), device.name().c_str());
    }

    void noCloudIsMissedForItsLeadingZeros() {
        Workspace folder;
        folder.write("scan_09.xyz", "0 0 0\n1 1 0\n");
        folder.write("scan_10.xyz", "0 0 0\n1 1 1\n");
        VERIFY_CONTAINS(folder.run("generate scan_%d.xyz -o h.png" + kSmall).errors, "scan_09.xyz would be left out");
        VERIFY_CONTAINS(folder.run("info scan_%02d.xyz").errors, "only generate takes a numbered series");
        folder.write("scan_9.xyz", "0 0 0\n1 1 0\n");
        QCOMPARE(folder.succeed("generate scan_%d.xyz -o h.png" + kSmall), "h_009.png\nh_010.png\n");
    }

    void anErrorOnAnotherRankIsToldOnce() {
        if (!canRunRanks()) {
            QSKIP("there is no mpirun, or the build has no MPI");
        }
        const Workspace folder;
        const Outcome outcome = folder.run(kTurntable + "--device cpu,999", 2);
        QCOMPARE(outcome.status, 1);
        QCOMPARE(QString::fromStdString(outcome.errors).count("rank 1: there is no GPU 999"), 1);
        QCOMPARE(folder.listing(), "points.ply");
    }

    void aBadCloudIsFoundBeforeAnyStepIsComputed() {
        Workspace folder;
        writeSeries(folder);
        folder.write("scan_0012.xyz", "");
        const std::string before = folder.listing();
        const Outcome outcome = folder.run("generate scan_%04d.xyz -o h.png" + kSmall);
        VERIFY_CONTAINS(outcome.errors, "gaps, the first at scan_0011.xyz");
        VERIFY_CONTAINS(outcome.errors, "zoneplate: scan_0012.xyz");
        QCOMPARE(folder.listing(), before);
    }

    void interruptLeavesWholeStepsAndSaysHowToGoOn() {
        const Workspace folder;
        QProcess process;
        folder.start(process, "generate points.ply --turntable 9999 -o t.png" + kSmall);
        QVERIFY(process.waitForReadyRead(120'000));
        ::kill(static_cast<pid_t>(process.processId()), SIGTERM);
        QVERIFY(process.waitForFinished(-1));
        const QString written = process.readAllStandardOutput();
        VERIFY_CONTAINS(process.readAllStandardError().toStdString(),
                        "--steps " + std::to_string(written.count('\n') + 1) + "- writes the rest");
        QCOMPARE(folder.listing(), "points.ply " + written.simplified().toStdString());
    }

    void badRequestsAreRefused() {
        Workspace folder;
        writeSeries(folder);
        folder.succeed(kGenerate + "-o in_1.npy");
        const std::string before = folder.listing();
        for (const auto& [arguments, cause] :
             {std::pair("scam_%03d.xyz -o h.png", "no numbered files such as scam_001.xyz"),
              std::pair("scan_%04d.xyz -o h.png --steps 11-", "runs from 8 to 10"),
              std::pair("scan_%04d.xyz -o h.png --steps 1,2", "not a number or a range"),
              std::pair("scan_%04d.xyz -o no/h.png", "there is no folder"),
              std::pair("points.ply -o h.png --steps 2", "needs --turntable"),
              std::pair("points.ply -o h.png --turntable 0", "turntable:"),
              std::pair("points.ply -o h.png --bounds 1,0,0,0,1,1", "must come before"),
              std::pair("in_1.npy -o h.png --turntable 4", "a sequence needs clouds"),
              std::pair("in_%d.npy -o in_%d.npy", "it is an input")}) {
            VERIFY_CONTAINS(folder.run(QString("generate ") + arguments).errors, cause);
        }
        QCOMPARE(folder.listing(), before);
    }
};

ZONEPLATE_SUITE(sequences, SequencesTest)
#include "sequences_test.moc"
