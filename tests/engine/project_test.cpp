#include "support/cloud_files.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/io/project.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

const std::string kPanelXml = R"(<PointCloud>
  <SLM_PixelNumX>64</SLM_PixelNumX> <SLM_PixelNumY>48</SLM_PixelNumY>
  <SLM_PixelPitchX>8e-6</SLM_PixelPitchX> <SLM_PixelPitchY> 0.000006 </SLM_PixelPitchY>
  <SLM_WaveNum>2</SLM_WaveNum>
  <SLM_WaveLength_1>638e-9</SLM_WaveLength_1> <SLM_WaveLength_2>450e-9</SLM_WaveLength_2>
</PointCloud>)";

std::string with(const std::string& xml, const std::string& tags) {
    return edited(xml, "</PointCloud>", tags + "\n</PointCloud>");
}

const std::string kGenerationXml =
    with(kPanelXml, "<ScaleX>0.001</ScaleX><ScaleY>0.002</ScaleY><ScaleZ>0.003</ScaleZ>\n<Distance>0.5</Distance>");

LoadedProject readXml(const std::string& text) {
    return readProject(Scratch().write("a.xml", text));
}

LoadedProject readToml(const std::string& text) {
    return readProject(Scratch().write("a.toml", text));
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void projectKeepsItsChoicesAndMovesWithItsCloud() {
        Scratch scratch;
        Project project{scratch.write("old/scans/a \"b\" \\ \u00e9.ply", "ply")};
        project.settings.set("pitch", "8um");
        project.settings.set("focus-to", "0.123456789012345");
        writeProject(scratch / "old/a.toml", project);
        QVERIFY(readProject(scratch / "old/a.toml").project == project);
        for (const ParameterSpec& spec : parameterTable()) {
            VERIFY_CONTAINS(scratch.read("old/a.toml"), '\n' + spec.name + " = ");
        }
        std::filesystem::rename(scratch / "old", scratch / "new");
        QVERIFY(readProject(scratch / "new/a.toml").project.cloud == scratch / "new/scans" / project.cloud.filename());

        writeProject(scratch / "b.toml", {":sample"});
        QVERIFY(readProject(scratch / "b.toml").project == Project{":sample"});
    }

    void savedDefaultOutlivesAChangeOfDefault() {
        const Settings settings = readToml("[defaults]\nseed = '7'\npitch = '8um'").project.settings;
        QVERIFY((settings.chosen() == Settings::Values{{"seed", "7"}}));
    }

    void valuesNeedNoQuotes() {
        const Settings settings =
            readToml("\xef\xbb\xbf[parameters]\r\nwavelength = [532e-9, '1um']\r\nseed = 4\r\nmerge = false")
                .project.settings;
        QVERIFY((settings.resolve() == Parameters{.wavelengths = {532e-9, 1e-6}, .seed = 4, .merge = false}));
    }

    void brokenProjectNamesThePlaceAndTheCause() {
        const auto errorOf = [](const std::string& text) { return fileErrorOf([&] { readToml(text); }); };
        VERIFY_CONTAINS(errorOf("format = 1\n[parameters]\npitch = 8um"), "a.toml: line 3: this is not valid TOML");
        VERIFY_CONTAINS(errorOf("[parameters]\npich = '8um'"),
                        "line 2: there is no parameter 'pich'; did you mean 'pitch'");
        VERIFY_CONTAINS(errorOf("[parameters]\n\nwavelength = 532"), "line 3: wavelength: a bare number is metres");
        VERIFY_CONTAINS(errorOf("[paramters]"), "did you mean 'parameters'?");
        VERIFY_CONTAINS(errorOf("pitch = '8um'"), "belongs under [parameters]");
        VERIFY_CONTAINS(errorOf("aperture = 1\nformat = 2"), "line 2: the file has format 2");
    }

    void generationXmlHasOpenholosMeaning() {
        const LoadedProject loaded = readXml(kGenerationXml);
        const Parameters expected{.size = {64, 48},
                                  .pitch = {8e-6, 6e-6},
                                  .wavelengths = {638e-9, 450e-9},
                                  .placement = Placement::Openholo,
                                  .distance = 0.5,
                                  .scale = {0.001, 0.002, 0.003},
                                  .method = Method::Direct,
                                  .flip = Flip::Vertical,
                                  .merge = false};
        QVERIFY(loaded.project.settings.resolve() == expected);
        QVERIFY(loaded.notices.empty());
    }

    void olderSpellingsMeanTheSame() {
        const LoadedProject old = readXml(
            "\xef\xbb\xbf<?xml version='1.0'?><!-- 2018 --><TestSpecPointCloud>"
            "<ScalingXofPointCloud>0.001</ScalingXofPointCloud><ScalingYofPointCloud>0.002</ScalingYofPointCloud>"
            "<ScalingZofPointCloud>0.003</ScalingZofPointCloud><OffsetInDepth>0.5</OffsetInDepth>"
            "<SLMpixelNumX>64</SLMpixelNumX><SLMpixelNumY>48</SLMpixelNumY><SLMpixelPitchX>8e-6</SLMpixelPitchX>"
            "<SLMpixelPitchY>6e-6</SLMpixelPitchY><WavelengthofLaser>638e-9</WavelengthofLaser></TestSpecPointCloud>");
        QVERIFY(old.project == readXml(edited(kGenerationXml, "Num>2<", "Num>1<")).project);
    }

    void configTextMeansTheSame() {
        const std::string text =
            "# Scene\r\nScalingXofPointCloud = 0.001\r\nScalingYofPointCloud=0.002\r\n\r\n"
            "ScalingZofPointCloud\t= 0.003\r\nOffsetInDepth = 0.5 # metres\r\nSLMpixelNumX = 64\r\n"
            "SLMpixelNumY = 48\r\nSLMpixelPitchX = 8e-6\r\nSLMpixelPitchY = 6e-6\r\n"
            "WavelengthofLaser = 638e-9";
        const auto read = [](const std::string& bytes) { return readProject(Scratch().write("a.config", bytes)); };
        QVERIFY(read(text).project == readXml(edited(kGenerationXml, "Num>2<", "Num>1<")).project);
        QVERIFY(read(kGenerationXml).project == readXml(kGenerationXml).project);
        VERIFY_CONTAINS(fileErrorOf([&] { read(edited(text, "= 64", "64")); }), "line 7: expected Name = value");
        VERIFY_CONTAINS(fileErrorOf([&] { read(edited(text, "0.5", "far")); }), "line 6: <OffsetInDepth>: 'far'");
    }

    void settingsMayBeUtf16() {
        const auto wide = [](const std::string& text) {
            return utf16(QString::fromStdString(text).toStdU16String(), false);
        };
        QCOMPARE(readToml(wide("[parameters]\r\npitch = '4\u00b5m'")).project.settings.text("pitch"), "4um");
        QVERIFY(readXml(wide(kGenerationXml)).project == readXml(kGenerationXml).project);
        VERIFY_CONTAINS(fileErrorOf([&] { readXml(wide(edited(kGenerationXml, "0.5", "far"))); }),
                        "line 7: <Distance>");
    }

    void flipsAndRotationAddUp() {
        const auto flipOf = [](const char* tags) {
            return readXml(with(kGenerationXml, tags)).project.settings.text("flip");
        };
        QCOMPARE(flipOf("<IMG_Flip>1</IMG_Flip>"), "none");
        QCOMPARE(flipOf("<IMG_Flip>2</IMG_Flip>"), "both");
        QCOMPARE(flipOf("<IMG_Rotation>true</IMG_Rotation>"), "horizontal");
        QCOMPARE(flipOf("<IMG_Rotation>1</IMG_Rotation><IMG_Flip>3</IMG_Flip>"), "vertical");
    }

    void shiftBecomesACarrier() {
        const Settings settings =
            readXml(with(kGenerationXml, "<ShiftX>0.25</ShiftX><ShiftY>0.5</ShiftY>")).project.settings;
        for (const Channel& channel : resolveOptics(settings.resolve()).channels) {
            // Openholo multiplies by exp(-iπ·ratio·(sx·column + sy·row)), and rows run toward -y.
            const double ratio = 450e-9 / channel.wavelength;
            QCOMPARE(channel.x.carrier, -0.25 * ratio / 2);
            QCOMPARE(channel.y.carrier, 0.5 * ratio / 2);
        }
    }

    void reconstructionXmlIsASweep() {
        const std::string xml =
            with(kPanelXml, "<SimulationFrom>-0.48</SimulationFrom><SimulationTo>-0.52</SimulationTo>"
                            "<SimulationStep>9</SimulationStep>");
        const Parameters sweep = readXml(xml).project.settings.resolve();
        QVERIFY(sweep.focus == 0.48 && sweep.focusTo == 0.52 && sweep.planes == 9);
        const Parameters single = readXml(edited(xml, ">9<", ">1<")).project.settings.resolve();
        QVERIFY(single.focus == 0.48 && !single.focusTo && single.planes == 1);
    }

    void tagsNotActedOnAreNamed() {
        const LoadedProject loaded =
            readXml(with(kGenerationXml, "<RandomPhase>1</RandomPhase><Distance>9</Distance>"
                                         "<IMG_Marge>1</IMG_Marge><FieldLength>1</FieldLength>"));
        QCOMPARE(loaded.project.settings.text("distance"), "500mm");
        QCOMPARE(loaded.notices.size(), 3U);
        VERIFY_CONTAINS(loaded.notices[0], "<Distance> is given again");
        VERIFY_CONTAINS(loaded.notices[1], "<IMG_Marge> is unknown and ignored; did you mean 'IMG_Merge'?");
        VERIFY_CONTAINS(loaded.notices[2], "not acted on: <RandomPhase>, <FieldLength>");
    }

    void brokenXmlNamesThePlaceAndTheCause() {
        const auto errorOf = [](const char* from, const char* to) {
            return fileErrorOf([&] { readXml(edited(kGenerationXml, from, to)); });
        };
        VERIFY_CONTAINS(errorOf("</Distance>", "</Distanse>"), "a.xml: line 7: this is not valid XML");
        VERIFY_CONTAINS(errorOf("<Distance>0.5</Distance>", "<distanse>0.5</distanse>"),
                        "line 7: <distanse> is not a tag of Openholo's; did you mean 'Distance'?");
        VERIFY_CONTAINS(errorOf("<ScaleY>0.002</ScaleY>", ""), "line 1: <PointCloud> has no <ScaleY>");
        VERIFY_CONTAINS(errorOf("0.5", "0,5"), "line 7: <Distance>: '0,5' is not a number");
        VERIFY_CONTAINS(errorOf("450e-9", "450"), "line 5: <SLM_WaveLength_2>: wavelength: a bare number is metres");
        VERIFY_CONTAINS(errorOf(">48<", ">4.8<"), "line 2: <SLM_PixelNumY>: 4.8 is not a whole number");
        VERIFY_CONTAINS(errorOf("Num>2<", "Num>3<"), "has no <SLM_WaveLength_3>");
    }
};

ZONEPLATE_SUITE(project, ProjectTest)
#include "project_test.moc"
