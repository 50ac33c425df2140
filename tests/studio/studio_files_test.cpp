#include "driver.hpp"
#include "model/text.hpp"
#include "support/devices.hpp"
#include "zoneplate/cloud/sample_scene.hpp"

#include <QClipboard>
#include <QLineEdit>
#include <QMimeData>
#include <QProcess>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

namespace {

/// Runs a shell command in the folder, with the command line's program on the path. Returns why it failed, if it did.
QByteArray failureOf(const QString& command, const Scratch& folder) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", QCoreApplication::applicationDirPath() + "/../../bin:" + environment.value("PATH"));
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(toText(folder.path()));
    shell.start("sh", {"-c", command});
    const bool ran = shell.waitForFinished(120'000) && shell.exitStatus() == QProcess::NormalExit;
    return ran && shell.exitCode() == 0 ? QByteArray() : command.toUtf8() + ": " + shell.readAllStandardError();
}

} // namespace

class StudioFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensEditsUndoesSavesReopensAndExports_data() { addDeviceRows(); }

    void opensEditsUndoesSavesReopensAndExports() {
        ZONEPLATE_FETCH_DEVICE(device);
        Scratch scratch;
        Project saved;
        {
            Driver driver;
            driver.type("size", "160x120");
            driver.type("device", deviceChoice);
            driver.willChoose(scratch.write("Ann's $sheets é.ply", twoSheets()));
            driver.press(QKeySequence::Open);
            VERIFY_RESULT(driver);
            driver.type("distance", "12mm");
            VERIFY_RESULT(driver);
            driver.dragObject({6, 4});
            driver.type("seed", "7");
            driver.press(QKeySequence::Undo);
            QCOMPARE(driver.setting("seed"), "1");
            driver.willChoose(scratch / "study");
            driver.press(QKeySequence::Save);
            VERIFY_STATE(driver.allAnswered() && !driver.window().isWindowModified(), driver);
            saved = driver.session().project();
            QVERIFY(driver.window().close());
        }

        Driver driver(Driver::Preferences::Kept);
        driver.type("device", deviceChoice);
        driver.find<QMenu>("recent").actions().front()->trigger();
        VERIFY_RESULT(driver);
        QCOMPARE(driver.session().projectFile(), scratch / "study.toml");
        QVERIFY(driver.session().project() == saved);
        QVERIFY(driver.outcome().device == device);

        driver.trigger("copyCommand");
        const QString command = QGuiApplication::clipboard()->text();
        QCOMPARE(failureOf(command + " -o hologram.npy -o hologram.ohc", scratch), "");
        QCOMPARE(
            failureOf("zoneplate reconstruct hologram.npy --simulate hologram -o picture.npy --device " + deviceChoice,
                      scratch),
            "");
        for (const auto& [action, name] : {std::pair{"exportHologram", "hologram.png"},
                                           {"exportHologram", "hologram.npy"},
                                           {"exportHologram", "hologram.ohc"},
                                           {"exportReconstruction", "picture.npy"}}) {
            const std::string ours = std::string("studio-") + name;
            driver.willChoose(scratch / ours);
            driver.trigger(action);
            VERIFY_STATE(driver.settle() && driver.allAnswered() && driver.message().empty(), driver);
            QVERIFY(scratch.read(name).size() > 10'000);
            QVERIFY2(scratch.read(ours) == scratch.read(name), name);
        }
    }

    void opensASavedHologramByDrop() {
        const Scratch scratch;
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"simulate", "field"}}));
        VERIFY_RESULT(driver);
        const Planes<float> reconstruction = driver.outcome().frames.at(View::Reconstruction).download();
        driver.studio().exportTo(Export::Kind::Hologram, scratch / "field.npy");
        VERIFY_RESULT(driver);

        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(toText(scratch / "field.npy"))});
        QDragEnterEvent enter({}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window(), &enter);
        QApplication::sendEvent(&driver.window(), &drop);
        VERIFY_RESULT(driver);
        QVERIFY(driver.session().source().saved());
        QVERIFY(driver.outcome().frames.at(View::Reconstruction).download() == reconstruction);
        QVERIFY(!driver.find<QLineEdit>("rotation").isEnabled());

        driver.trigger("copyCommand");
        QCOMPARE(failureOf(QGuiApplication::clipboard()->text(), scratch), "");
    }

    void aBadFileIsNamedAndCostsNothing() {
        Scratch scratch;
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel());
        VERIFY_RESULT(driver);
        driver.type("seed", "5");
        for (const auto& file : {scratch / "missing.ply", scratch.write("empty.ply", ""),
                                 scratch.write("<b>cut.ply", twoSheets().substr(0, 900)),
                                 scratch.write("cut.las", "LASF"), scratch.write("bad.csv", "1,2,3\n4,five,6\n"),
                                 scratch.write("cut.glb", "glTF"), scratch.write("cut.png", "\x89PNG\r\n")}) {
            driver.studio().open(file);
            VERIFY_RESULT(driver);
            VERIFY_CONTAINS(driver.message(), file.filename().string());
            QCOMPARE(driver.session().title(), "Sample scene");
            QCOMPARE(driver.setting("seed"), "5");
        }
        driver.studio().exportTo(Export::Kind::Hologram, scratch / "no folder" / "hologram.png");
        VERIFY_RESULT(driver);
        VERIFY_CONTAINS(driver.message(), "hologram.png was not exported");
    }

    void asksWhatAmbiguousColumnsHold() {
        Scratch scratch;
        const auto file = scratch.write("scan.txt", "0.5 0 0 90 200 30 60\n0.25 1 0 80 100 20 70\n");
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel());
        VERIFY_RESULT(driver);
        driver.willChoose("x,y,z,_,r,g,b");
        driver.studio().open(file);
        VERIFY_RESULT(driver);
        QVERIFY(driver.allAnswered());
        QCOMPARE(driver.setting("columns"), "x,y,z,_,r,g,b");
        QCOMPARE(driver.session().source().cloud->colours.at(0).red, 200 / 255.0F);

        driver.type("columns", "x,y,z,r,g,b");
        VERIFY_RESULT(driver);
        QCOMPARE(driver.session().source().cloud->colours.at(0).red, 90 / 255.0F);

        driver.type("columns", "_,_,_,_,_,x,y,z");
        QVERIFY(driver.settle());
        QVERIFY(!driver.studio().problem().isEmpty());
        driver.studio().exportTo(Export::Kind::Hologram, scratch / "stale.png");
        QVERIFY(driver.settle() && !exists(scratch / "stale.png"));
        driver.session().history().undo();
        VERIFY_RESULT(driver);
    }

    void samplesAMeshAgainForAnotherPanel() {
        Scratch scratch;
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"size", "100x100"}}));
        VERIFY_RESULT(driver);
        driver.studio().open(scratch.write("square.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"));
        VERIFY_RESULT(driver);
        const std::size_t samples = driver.session().source().cloud->size();
        QVERIFY(samples > 6000 && samples < 7000);
        driver.type("size", "50x50");
        VERIFY_RESULT(driver);
        QVERIFY(driver.session().source().cloud->size() < samples / 3);

        driver.trigger("copyCommand");
        QCOMPARE(failureOf(QGuiApplication::clipboard()->text(), scratch), "");
        driver.studio().exportTo(Export::Kind::Hologram, scratch / "ours.png");
        VERIFY_RESULT(driver);
        QVERIFY(scratch.read("ours.png") == scratch.read("hologram.png"));
    }

    void asksBeforeChangesAreLost() {
        Scratch scratch;
        const auto cloud = scratch.write("sheets.ply", twoSheets());
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel());
        VERIFY_RESULT(driver);
        // Typed, but not yet entered.
        auto& rotation = driver.find<QLineEdit>("rotation");
        rotation.setFocus();
        rotation.selectAll();
        QTest::keyClicks(&rotation, "0,20,0");
        driver.willAnswer(QMessageBox::Cancel);
        QVERIFY(!driver.window().close());

        driver.willAnswer(QMessageBox::Cancel);
        driver.studio().open(cloud);
        VERIFY_RESULT(driver);
        QCOMPARE(driver.session().title(), "Sample scene");

        driver.willAnswer(QMessageBox::Save);
        driver.willChoose(scratch / "kept.toml");
        driver.studio().open(cloud);
        VERIFY_RESULT(driver);
        VERIFY_STATE(driver.allAnswered(), driver);
        QCOMPARE(readProject(scratch / "kept.toml").project.settings.text("rotation"), "0,20deg,0");
        // The next cloud gets the same panel, and a fresh pose.
        QCOMPARE(driver.session().title(), "sheets.ply");
        QVERIFY(driver.session().settings() == smallPanel());
    }

    void asksBeforeReplacingAFileThatWasNotNamed() {
        Scratch scratch;
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"focus-to", "11mm"}}));
        VERIFY_RESULT(driver);
        scratch.write("sweep_002.png", "precious");
        driver.willChoose(scratch / "sweep.png");
        driver.willAnswer(QMessageBox::Cancel);
        driver.trigger("exportReconstruction");
        VERIFY_STATE(driver.settle() && driver.allAnswered(), driver);
        QCOMPARE(scratch.read("sweep_002.png"), "precious");
    }

    void neverWritesOverAnInput() {
        Scratch scratch;
        Driver driver;
        const auto exportTo = [&](Export::Kind kind, const char* name) {
            driver.studio().exportTo(kind, scratch / name);
            return driver.settle();
        };
        const auto refuses = [&](Export::Kind kind, const char* name) {
            const std::string before = scratch.read(name);
            return exportTo(kind, name) && !before.empty() && scratch.read(name) == before &&
                   driver.message().find(std::string(name) + ": cannot be written: it is an input") !=
                       std::string::npos;
        };
        driver.studio().open(kSampleSceneName, smallPanel({{"frames", "2"}, {"wavelength", "532nm"}}));
        VERIFY_RESULT(driver);
        QVERIFY(exportTo(Export::Kind::Reconstruction, "photo.png"));
        QVERIFY(exportTo(Export::Kind::Hologram, "saved.png"));
        scratch.write("depth.png", scratch.read("photo.png"));

        driver.studio().open(scratch / "saved_001.png");
        VERIFY_RESULT(driver);
        VERIFY_STATE(refuses(Export::Kind::Reconstruction, "saved_001.png"), driver);
        VERIFY_STATE(refuses(Export::Kind::Reconstruction, "saved_002.png"), driver);

        const auto profile = scratch.write("own.toml", "format = 1\n[parameters]\npitch = \"9um\"\n");
        driver.studio().open(scratch / "photo.png",
                             smallPanel({{"frames", "1"},
                                         {"depth-map", scratch / "depth.png"},
                                         {"display", profile},
                                         {"response", scratch.write("response.csv", "0,0\n255,6.2\n")}}));
        VERIFY_RESULT(driver);
        for (const char* name : {"photo.png", "depth.png", "response.csv"}) {
            VERIFY_STATE(refuses(Export::Kind::Hologram, name), driver);
        }
        VERIFY_STATE(refuses(Export::Kind::Reconstruction, "depth.png"), driver);
        VERIFY_CONTAINS(fileErrorOf([&] { driver.session().save(profile); }), "it is an input");
    }

    void followsADepthMapThatIsEdited() {
        Scratch scratch;
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"wavelength", "532nm"}}));
        VERIFY_RESULT(driver);
        driver.studio().exportTo(Export::Kind::Reconstruction, scratch / "photo.png");
        driver.studio().exportTo(Export::Kind::Hologram, scratch / "noise.png");
        VERIFY_RESULT(driver);
        const auto depth = scratch.write("depth.png", scratch.read("photo.png"));
        driver.studio().open(scratch / "photo.png", settingsOf({{"depth-map", depth}}));
        VERIFY_RESULT(driver);
        QCOMPARE(driver.session().title(), "photo.png");
        const std::vector<Vec3> before = driver.session().source().cloud->positions;
        scratch.write("depth.png", scratch.read("noise.png"));
        QTRY_VERIFY_WITH_TIMEOUT(driver.session().source().cloud->positions != before, 20'000);
    }

    void reloadsAChangedCloudAndKeepsTheEdits() {
        Scratch scratch;
        Driver driver;
        driver.studio().open(scratch.write("sheets.ply", twoSheets(10)), smallPanel());
        VERIFY_RESULT(driver);
        driver.type("seed", "5");
        const auto points = [&] { return driver.session().source().cloud->size(); };

        scratch.write("sheets.ply", twoSheets(11).substr(0, 900));
        QTRY_VERIFY(!driver.message().empty());
        QCOMPARE(points(), 200U);
        // As programs that write atomically do it.
        std::filesystem::rename(scratch.write("new.ply", twoSheets(11)), scratch / "sheets.ply");
        QTRY_COMPARE(points(), 242U);
        scratch.write("sheets.ply", twoSheets(12));
        QTRY_COMPARE(points(), 288U);
        VERIFY_RESULT(driver);
        QCOMPARE(driver.message(), "");
        QCOMPARE(driver.setting("seed"), "5");
        QVERIFY(driver.session().history().canUndo());
    }

    void followsAProjectThatIsEditedElsewhere() {
        const Scratch scratch;
        writeProject(scratch / "study.toml", {kSampleSceneName, smallPanel()});
        Driver driver;
        driver.studio().open(scratch / "study.toml");
        VERIFY_RESULT(driver);
        writeProject(scratch / "study.toml", {kSampleSceneName, smallPanel({{"seed", "99"}})});
        QTRY_COMPARE(driver.setting("seed"), "99");
        QVERIFY(!driver.session().isModified());
    }

    void asksBeforeSavingOverChangesMadeElsewhere() {
        const Scratch scratch;
        const auto seedOnDisk = [&] { return readProject(scratch / "study.toml").project.settings.text("seed"); };
        writeProject(scratch / "study.toml", {kSampleSceneName, smallPanel()});
        Driver driver;
        driver.studio().open(scratch / "study.toml");
        VERIFY_RESULT(driver);
        driver.type("seed", "5");
        writeProject(scratch / "study.toml", {kSampleSceneName, smallPanel({{"seed", "99"}})});
        driver.willAnswer(QMessageBox::Cancel);
        driver.trigger("save");
        QCOMPARE(seedOnDisk(), "99");
        driver.willAnswer(QMessageBox::Yes);
        driver.trigger("save");
        QCOMPARE(seedOnDisk(), "5");
        driver.type("seed", "6");
        driver.trigger("save");
        QCOMPARE(seedOnDisk(), "6");
        VERIFY_STATE(driver.allAnswered(), driver);
    }

    void neverSavesIntoTheCompanionOfAnExport() {
        const Scratch scratch;
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"seed", "3"}}));
        VERIFY_RESULT(driver);
        driver.studio().exportTo(Export::Kind::Hologram, scratch / "field.npy");
        VERIFY_RESULT(driver);
        driver.studio().open(scratch / "field.npy.toml", settingsOf({{"exposure", "1"}}));
        VERIFY_RESULT(driver);
        QCOMPARE(driver.setting("exposure"), "1");
        QVERIFY(driver.session().projectFile().empty());
    }

    void programExplainsAnImpossibleArgument() {
        const Scratch scratch;
        VERIFY_CONTAINS(failureOf("zoneplate-studio --wavelength 532", scratch).toStdString(), "532nm");
        VERIFY_CONTAINS(failureOf("zoneplate-studio --pich 8um", scratch).toStdString(), "pitch");
        QCOMPARE(failureOf("DISPLAY= zoneplate-studio --help | grep -q -e --wavelength", scratch), "");
    }
};

ZONEPLATE_SUITE(studio_files, StudioFilesTest)
#include "studio_files_test.moc"
