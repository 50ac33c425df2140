#include "program.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/io/project.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <csignal>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

QJsonDocument jsonOf(const QString& arguments) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(Workspace().succeed(arguments + " --json")));
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void helpListsEveryParameter() {
        const std::string help = Workspace().succeed("generate --help");
        for (const ParameterSpec& spec : parameterTable()) {
            VERIFY_CONTAINS(help, "--" + spec.name + ' ');
        }
    }

    void infoDescribesTheCloud() {
        const QJsonDocument info = jsonOf("info points.ply");
        QCOMPARE(info["points"].toInt(), 3);
        QCOMPARE(info["min"].toArray(), (QJsonArray{-160e-6, -120e-6, 0.010}));
        QCOMPARE(info["max"].toArray(), (QJsonArray{200e-6, 80e-6, 0.014}));
        QCOMPARE(info["mean_colour"].toArray(), (QJsonArray{0.533333, 0.466667, 0.466667}));
    }

    void devicesEndWithTheCpu() {
        const QJsonArray devices = jsonOf("devices").array();
        QVERIFY(!devices.isEmpty());
        for (qsizetype i = 0; i < devices.size(); ++i) {
            QCOMPARE(devices[i]["kind"].toString(), i + 1 == devices.size() ? "cpu" : "cuda");
            QVERIFY(!devices[i]["name"].toString().isEmpty());
        }
    }

    void benchReportsItsRuns() {
        const QJsonDocument bench = jsonOf("bench points.ply --placement raw --size 96x64");
        QVERIFY(bench["runs"].toInt() >= 3);
        QVERIFY(bench["min_ms"].toDouble() > 0);
        QVERIFY(bench["median_ms"].toDouble() >= bench["min_ms"].toDouble());
        QVERIFY(!bench["plan"].toString().isEmpty());
        QVERIFY(!bench["stages_ms"].toObject().isEmpty());
        QVERIFY(bench["peak_memory_bytes"].toDouble() > 0);
    }

    void flagsOverrideConfigurationsAndMayBeNegative() {
        Workspace folder;
        folder.write("a.toml", "cloud = 'points.ply'\n[parameters]\nsize = '32x32'\nseed = 5\npitch = '6um'");
        folder.write("b.toml", "[parameters]\npitch = '7um'\nseed = 6");
        folder.succeed(
            "generate --seed 7 --config b.toml a.toml --distance -10mm --focus -0.1 --offset=-.1mm,0,0 -o a.npy");
        const Settings::Values expected{{"size", "32x32"},     {"seed", "7"},       {"pitch", "7um"},
                                        {"distance", "-10mm"}, {"focus", "-100mm"}, {"offset", "-100um,0,0"}};
        QVERIFY(readProject(folder / "a.npy").project.settings.chosen() == expected);
    }

    void tablesAndPicturesAreCloudsAndAreMadeAgain() {
        Workspace folder;
        folder.write("scan.txt", "0.5 0 0 90 200 30 60\n0.25 1 0 80 100 20 70\n");
        const Outcome refused = folder.run("info scan.txt");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.errors, "x,y,z,_,r,g,b");
        VERIFY_CONTAINS(folder.succeed("info scan.txt --json --columns x,y,z"), "\"mean_colour\": null");

        folder.succeed("generate scan.txt --columns x,y,z,_,r,g,b --up -z --size 48x32 --wavelength 532nm -o a.png");
        folder.succeed("reconstruct a.png -o picture.png");
        VERIFY_CONTAINS(folder.succeed("info picture.png --json"), "\"points\": 1536");
        folder.succeed("generate picture.png --depth-map picture.png --size 48x32 -o b.png");
        for (const std::string name : {"a.png", "b.png"}) {
            folder.succeed("generate -o again.png --config " + QString::fromStdString(name));
            QVERIFY(folder.read("again.png") == folder.read(name));
        }
    }

    void noticesGoToStandardError() {
        const Outcome outcome = Workspace().run(kGenerate + "--carrier 0.5deg -o a.png");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.output, "a.png\n");
        VERIFY_CONTAINS(outcome.errors, "note: bandwidth lowered");
    }

    void failuresNameTheirCauseAndChangeNothing_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<std::string>("cause");
        const auto row = [](const QString& arguments, int status, const char* cause) {
            QTest::newRow(cause) << arguments << status << std::string(cause);
        };
        row("", 2, "give a command");
        row("genrate points.ply -o old.png", 2, "did you mean 'generate'?");
        row("generate points.ply", 2, "--output is required");
        row("generate -o old.png", 2, "name an input file");
        row("generate points.ply cut.ply -o old.png", 2, "one argument too many");
        row("generate --wavelenght 532nm points.ply -o old.png", 2, "did you mean '--wavelength'?");
        row(kGenerate + "-o old.png --wavelength 532", 2, "did you mean 532nm?");
        row(kGenerate + "-o old.png --tolerance 1e-7", 2, "goes down to 1e-5");
        row(kGenerate + "-o old.png --device 99", 1, "99");
        row(kGenerate + "-o old.png --offset 1m,0,0", 1, "panel");
        row(kGenerate + "-o old.png -o a.jpg", 1, "must end in .npy, .ohc, .png, .tif, .bmp or .csv");
        row(kGenerate + "-o old.png -o nowhere/a.npy", 1, "there is no folder");
        row(kGenerate + "-o old.png --config points.ply", 1, "points.ply: line 1");
        row("generate missing.ply -o old.png", 1, "missing.ply: there is no such file");
        row("generate empty.ply -o old.png", 1, "empty.ply: the file is empty");
        row("generate cut.ply -o old.png", 1, "cut.ply: line 13: the vertex is cut off");
        row("reconstruct old.png -o a.png", 1, "old.png: byte 0: this is not a PNG");
    }

    void failuresNameTheirCauseAndChangeNothing() {
        QFETCH(const QString, arguments);
        QFETCH(const int, status);
        QFETCH(const std::string, cause);
        Workspace folder;
        folder.write("old.png", "kept");
        folder.write("empty.ply", "");
        folder.write("cut.ply", edited(folder.read("points.ply"), "0.014 0 51 102\n", "0.0"));
        const std::string before = folder.listing();
        const Outcome outcome = folder.run(arguments);
        VERIFY_CONTAINS(outcome.errors, cause);
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.output, "");
        QCOMPARE(folder.listing(), before);
        QCOMPARE(folder.read("old.png"), "kept");
    }

    void anOutputNeverReplacesAnInput() {
        Workspace folder;
        folder.succeed(kGenerate + "-o a.npy");
        const std::string before = folder.read("a.npy");
        for (const char* arguments :
             {"reconstruct a.npy -o ./a.npy", "generate --config a.npy.toml --seed 2 -o a.npy"}) {
            VERIFY_CONTAINS(folder.run(arguments).errors, "it is an input");
            QVERIFY(folder.read("a.npy") == before);
        }
    }

    void anOutputNeverReplacesATexture() {
        Workspace folder;
        folder.succeed(kGenerate + "-o model.tif");
        folder.write("model.mtl", "newmtl skin\nmap_Kd model.tif\n");
        folder.write("model.obj", "mtllib model.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        const std::string before = folder.read("model.tif");
        for (const QString command : {"generate", "generate --tile 32", "reconstruct"}) {
            VERIFY_CONTAINS(folder.run(command + " model.obj --size 64x48 --distance 5mm -o model.tif").errors,
                            "it is an input");
            QVERIFY(folder.read("model.tif") == before);
        }
    }

    void interruptLeavesNothingBehind() {
        Workspace folder;
        folder.write("a_0001.npy", "kept");
        const std::string before = folder.listing();
        QProcess process;
        folder.start(process,
                     "reconstruct points.ply --placement raw --size 512x512 --focus-to 50mm --planes 1000 -o a.npy");
        QTRY_VERIFY_WITH_TIMEOUT(folder.listing() != before, 120'000);
        ::kill(static_cast<pid_t>(process.processId()), SIGTERM); // A shell may have its children ignore SIGINT.
        QVERIFY(process.waitForFinished(-1));
        VERIFY_CONTAINS(process.readAllStandardError().toStdString(), "cancelled");
        QCOMPARE(folder.listing(), before);
        QCOMPARE(folder.read("a_0001.npy"), "kept");
    }
};

ZONEPLATE_SUITE(command_line, CommandLineTest)
#include "command_line_test.moc"
