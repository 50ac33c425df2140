// The files of tests/fixtures/format-1 were written by Zoneplate 0.1.0, apart from the cloud and the profile that it
// was given. They are never written again: every later version must read them as that one did.
#include "program.hpp"
#include "support/suite.hpp"
#include "zoneplate/display/profile.hpp"
#include "zoneplate/io/project.hpp"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

class Fixtures : public Workspace {
public:
    Fixtures() {
        const QDir root(":/format-1");
        for (QDirIterator files(root.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            QFile file(files.next());
            if (file.open(QFile::ReadOnly)) {
                write(root.relativeFilePath(file.fileName()).toStdString(), file.readAll().toStdString());
            }
        }
    }
};

/// The lines `name = "text"` of one table, found in the file's bytes without the engine's reader.
std::map<std::string, std::string> tableIn(const std::string& bytes, const std::string& table) {
    const std::size_t start = bytes.find("\n[" + table + "]\n");
    const QString text = QString::fromStdString(bytes.substr(start, bytes.find("\n[", start + 1) - start));
    const QRegularExpression line("^([a-z-]+) = \"(.*)\"$", QRegularExpression::MultilineOption);
    std::map<std::string, std::string> values;
    for (const QRegularExpressionMatch& match : line.globalMatch(text)) {
        values[match.captured(1).toStdString()] = match.captured(2).toStdString();
    }
    return values;
}

template <class Samples>
double relativeDistance(const Samples& actual, const Samples& expected) {
    double difference = 0;
    double power = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        difference += std::norm(actual.at(index) - expected[index]);
        power += std::norm(expected[index]);
    }
    return std::sqrt(difference / power);
}

void addHolograms() {
    QTest::addColumn<QString>("file");
    for (const char* file : {"field.npy", "field.ohc", "colour.png", "amplitude.tif", "phase.bmp", "levels.csv",
                             "series_2_520nm_002.png", "packed.png"}) {
        QTest::newRow(file) << file;
    }
}

} // namespace

class Format1Test : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyParameterIsRead_data() {
        addHolograms();
        QTest::newRow("project.toml") << "project.toml";
    }
    void everyParameterIsRead() {
        QFETCH(const QString, file);
        const Fixtures folder;
        const std::string name = file.toStdString();
        const std::string bytes =
            folder.read(std::filesystem::exists(folder / (name + ".toml")) ? name + ".toml" : name);
        std::map<std::string, std::string> stored = tableIn(bytes, "parameters");
        stored.merge(tableIn(bytes, "defaults"));
        QCOMPARE(stored.size(), 61U);

        const LoadedProject loaded = readProject(folder / name);
        QVERIFY(loaded.notices.empty());
        QVERIFY(std::filesystem::equivalent(loaded.project.cloud, folder / "points.csv"));
        for (const auto& [parameter, text] : stored) {
            const std::string read = loaded.project.settings.text(parameter);
            const bool same = text == "profile.toml" ? read.ends_with(text) : read == text;
            QVERIFY2(same, parameter.c_str());
        }
    }

    void hologramsReconstructAsTheyDid_data() { addHolograms(); }
    void hologramsReconstructAsTheyDid() {
        QFETCH(const QString, file);
        const Fixtures folder;
        folder.succeed("reconstruct " + file + " -o now.npy");
        const Planes<float> now = intensityIn(folder / "now.npy");
        const Planes<float> then = intensityIn(folder / "reconstructions" / (file.toStdString() + ".npy"));
        QCOMPARE(now.samples.size(), then.samples.size());
        QCOMPARE_LT(relativeDistance(now.samples, then.samples), 0.01);
    }

    void recordedParametersGiveTheFieldAgain() {
        const Fixtures folder;
        for (const QString file : {"field.npy", "field.ohc"}) {
            folder.succeed("generate --config " + file + " -o again-" + file);
            folder.succeed("reconstruct again-" + file + " -o again.npy");
            QCOMPARE_LT(
                relativeDistance(intensityIn(folder / "again.npy").samples,
                                 intensityIn(folder / "reconstructions" / (file.toStdString() + ".npy")).samples),
                0.01);
        }
    }

    void projectRunsWithoutItsProfile() {
        const Fixtures folder;
        folder.succeed("generate project.toml -o with.png");
        std::filesystem::remove(folder / "profile.toml");
        folder.succeed("generate project.toml -o without.png");
        QVERIFY(pngIn(folder / "with_002.png") == pngIn(folder / "without_002.png"));
    }

    void profileIsReadWhole() {
        const Fixtures folder;
        const DisplayProfile profile = loadProfile(folder / "profile.toml");
        QCOMPARE(profile.name, "A small panel");
        QCOMPARE(profile.unconfirmed, "The pitch");
        const Settings::Values expected{{"size", "40x24"},
                                        {"pitch", "10um"},
                                        {"bits", "10"},
                                        {"encoding", "phase"},
                                        {"packing", "rgb-3-3-4"},
                                        {"wavelength", "690nm"},
                                        {"full-turn", "640@532nm,872@690nm"},
                                        {"invert", "true"},
                                        {"flip", "horizontal"},
                                        {"zernike", "4=20nm"},
                                        {"lens", "200mm"}};
        QVERIFY(profile.settings.chosen() == expected);
    }
};

ZONEPLATE_SUITE(format_1, Format1Test)
#include "format_1_test.moc"
