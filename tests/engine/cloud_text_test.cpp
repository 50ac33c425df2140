#include "support/cloud_files.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/core/input_file.hpp"

#include <QTest>

#include <random>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

const std::string kRows = "1.5,2,-3,255,0,51\n4,5.25,6,0,102,255\n-7,8,9.5,51,51,51\n";
const std::string kHeader = "x,y,z,red,green,blue\n";
const std::vector<Vec3> kPositions{{1.5, 2, -3}, {4, 5.25, 6}, {-7, 8, 9.5}};
const std::vector<Colour> kColours{{1, 0, 0.2F}, {0, 0.4F, 1}, {0.2F, 0.2F, 0.2F}};

LoadedCloud load(const std::string& bytes, const std::string& columns = {}) {
    return loadCloud(InputFile("points.txt", bytes), {columns});
}

} // namespace

class CloudTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void textAsPeopleSaveItReadsLikeACleanFile_data() {
        QTest::addColumn<std::string>("file");
        const auto row = [](const char* name, const std::string& file) { QTest::newRow(name) << file; };
        const std::string clean = kHeader + kRows;
        const auto commas = [](const std::string& text, const char* separator) {
            return everywhere(everywhere(text, ",", separator), ".", ",");
        };
        const std::u16string wide =
            QString::fromStdString("Höhe über Null\n" + everywhere(clean, ",", "\t")).toStdU16String();
        row("clean", clean);
        row("no header", kRows);
        row("UTF-8 mark", "\xef\xbb\xbf" + kRows);
        row("UTF-16", utf16(wide, false));
        row("UTF-16, big-endian", utf16(wide, true));
        row("CRLF", everywhere(clean, "\n", "\r\n"));
        row("CR", everywhere(clean, "\n", "\r"));
        row("no final line end", clean.substr(0, clean.size() - 1));
        row("title", "Scan 3 of 12, 4 May 2021\n\n" + clean);
        row("title of numbers and words", "Site 1 2 3\n" + everywhere(kRows, ",", " "));
        row("Latin-1 title", "H\xf6he,,,,,\n" + clean);
        row("units", kHeader + "m,m,m,,,\n" + kRows);
        row("units in the header", "X (m),Y [m],z_mm,R,G,B\n" + kRows);
        row("CloudCompare's real colours", "//X,Y,Z,Rf,Gf,Bf\n" + kRows);
        row("ParaView", "Points:0,Points:1,Points:2,RGB:0,RGB:1,RGB:2\n" + kRows);
        row("ParaView's colours", "Points_0,Points_1,Points_2,Colors_0,Colors_1,Colors_2\n" + kRows);
        row("a vector with another name", "px,py,pz,c1,c2,c3\n" + kRows);
        row("title in brackets", "(1 2 3)\n" + clean);
        row("header as a comment", "# x y z r g b\n" + kRows);
        row("blank rows", everywhere(clean, "\n", "\n\n,,,,,\n  \n"));
        row("comments", everywhere(clean, "\n", "\n# 1 2 3\n"));
        row("header again", edited(clean, "-7", kHeader + "-7"));
        row("upper case", "X,Y,Z,RED,GREEN,BLUE\n" + edited(kRows, "1.5", "+0.15E+01"));
        row("blanks", everywhere(clean, ",", "   "));
        row("tabs that line up", everywhere(clean, ",", "\t\t"));
        row("padded", everywhere(everywhere(clean, ",", " , "), "\n", " \n "));
        row("trailing separators", everywhere(clean, "\n", ",,\n"));
        row("empty first column", ',' + everywhere(kRows, "\n", "\n,"));
        row("semicolons", everywhere(clean, ",", ";"));
        row("semicolons and decimal commas", "sep=;\n" + commas(clean, ";"));
        row("blanks and decimal commas", commas(kRows, " "));
        row("quoted decimal commas", '"' + everywhere(everywhere(commas(clean, "\"|\""), "|", ","), "\n", "\"\n\""));
        row("labels", "A,1.5,2,-3,255,0,51\nB,4,5.25,6,0,102,255\nC,-7,8,9.5,51,51,51\n");
        row("an index", ",x,y,z,r,g,b\n0,1.5,2,-3,255,0,51\n1,4,5.25,6,0,102,255\n2,-7,8,9.5,51,51,51\n");
        row("colours to 1", "1.5 2 -3 1 0 .2\n4 5.25 6 0 .4 1\n-7 8 9.5 .2 .2 .2\n");
        const std::string hex = "1.5,2,-3,#ff0033\n4,5.25,6,#0066FF\n-7,8,9.5,#333333\n";
        row("hexadecimal colours", hex);
        row("hexadecimal colours and opacity", "x y z colour\n" + everywhere(everywhere(hex, ",", " "), "\n", "80\n"));
        row("hexadecimal colours under rgb", "x,y,z,rgb\n" + hex);
        row("an intensity", "1.5 2 -3 900 255 0 51\n4 5.25 6 2000 0 102 255\n-7 8 9.5 4 51 51 51\n");
        row("two scans", "1\n" + edited(kRows, "4,5", "2\n4,5"));
    }

    void textAsPeopleSaveItReadsLikeACleanFile() {
        QFETCH(const std::string, file);
        const PointCloud cloud = load(file).cloud;
        QVERIFY(cloud.positions == kPositions);
        QVERIFY(cloud.colours == kColours);
        QCOMPARE(cloud.droppedPoints, 0U);
    }

    void numbersOfEveryLengthAreCorrectlyRounded() {
        std::mt19937 random(1);
        const auto digits = [&](std::size_t count) {
            std::string text(count, '0');
            std::ranges::generate(text, [&] { return static_cast<char>('0' + random() % 10); });
            return text;
        };
        std::string file;
        std::vector<Vec3> expected(20'000);
        for (Vec3& point : expected) {
            for (double* value : {&point.x, &point.y, &point.z}) {
                const std::string word = std::string(random() % 2, '-') + digits(1 + random() % 10) +
                                         (random() % 8 == 0 ? "" : '.' + digits(1 + random() % 18)) +
                                         (random() % 8 == 0 ? "e-3" : "");
                *value = QByteArray(word.c_str()).toDouble();
                file += word + (value == &point.z ? '\n' : ' ');
            }
        }
        QVERIFY(load(file).cloud.positions == expected);
    }

    void normalsAreNotColour() {
        const LoadedCloud loaded = load("0 0 0 0 -1 0\n1 0 0 0.6 0 0.8\n");
        QVERIFY(loaded.cloud.colours.empty());
        VERIFY_CONTAINS(loaded.notices.at(0), "columns are read as x,y,z;");
    }

    void missingValuesAreDroppedAndCounted() {
        const PointCloud cloud = load(kHeader + kRows + "1,,3,0,0,0\nNaN,2,3,0,0,0\n1,2,#N/A,0,0,0\n").cloud;
        QVERIFY(cloud.positions == kPositions);
        QCOMPARE(cloud.droppedPoints, 3U);
    }

    void ambiguousColumnsAreNotGuessed_data() {
        QTest::addColumn<std::string>("file");
        QTest::addColumn<QStringList>("candidates");
        QTest::newRow("intensity or alpha") << std::string("0.5 0 0 90 200 30 60\n0.2 1 0 80 100 20 70\n")
                                            << QStringList{"x,y,z,r,g,b", "x,y,z,_,r,g,b", "x,y,z"};
        QTest::newRow("normals or colours")
            << std::string("0.5 0 0 1 0 0\n0.2 1 0 0 1 0\n") << QStringList{"x,y,z,r,g,b", "x,y,z"};
        QTest::newRow("numbered out of order")
            << std::string("7 .5 .2 .1\n2 .1 .7 .3\n3 .4 .4 .9\n") << QStringList{"_,x,y,z", "x,y,z"};
        QTest::newRow("a vector further on")
            << std::string("t px py pz\n.5 .5 .2 .1\n.7 .1 .7 .3\n") << QStringList{"x,y,z", "_,x,y,z"};
        QTest::newRow("numbered") << std::string("1 .5 .2 .1\n2 .1 .7 .3\n3 .4 .4 .9\n")
                                  << QStringList{"_,x,y,z", "x,y,z"};
    }

    void ambiguousColumnsAreNotGuessed() {
        QFETCH(const std::string, file);
        QFETCH(const QStringList, candidates);
        QStringList offered;
        try {
            load(file);
        } catch (const AmbiguousColumns& error) {
            VERIFY_CONTAINS(error.what(), "--columns");
            QVERIFY(file.starts_with(error.table().rows.at(0).at(0)));
            for (const std::string& candidate : error.table().candidates) {
                offered << QString::fromStdString(candidate);
                QCOMPARE(load(file, candidate).cloud.colours.empty(), !candidate.ends_with('b'));
            }
        }
        QCOMPARE(offered, candidates);
    }

    void chosenColumnsOutrankTheHeader() {
        const PointCloud cloud = load(kHeader + kRows, "z,x,y,amplitude,_,phase").cloud;
        QVERIFY((cloud.positions.at(0) == Vec3{2, -3, 1.5}));
        QCOMPARE(cloud.amplitudes.at(0), 255.0);
        QCOMPARE(cloud.phases.at(0), 51.0);
        QVERIFY(cloud.colours.empty());
    }

    void brokenRowsNameTheirLine_data() {
        QTest::addColumn<std::string>("file");
        QTest::addColumn<std::string>("cause");
        const auto row = [](const std::string& file, const char* cause) {
            QTest::newRow(cause) << file << std::string(cause);
        };
        row(edited(kRows, "1.5", "1.5.1"), "line 1: '1.5.1' is not a number");
        row(kHeader + edited(kRows, "5.25", "five"), "line 3: 'five' is not a number");
        row(kRows + "1,2,3,4", "line 4: the row is cut off");
        row(kRows + "1,2,3,4,5,6,7\n", "line 4: the row has more values");
        row("4\n" + kRows, "line 5: the file is cut off: it should hold 4 points");
        row("(1.5, 2, -3, 255, 0, 51)\n(4, 5.25, 6, 0, 102, 255)\n", "line 1: the rows are in brackets");
        row("# points\n[[1 2 3]\n [4 5 6]]\n", "line 2: the rows are in brackets");
        row("1.5;2;3\n1,234;5;6\n", "line 2: '1,234' is ambiguous");
    }

    void brokenRowsNameTheirLine() {
        QFETCH(const std::string, file);
        QFETCH(const std::string, cause);
        VERIFY_CONTAINS(fileErrorOf([&] { load(file); }), "points.txt: " + cause);
    }
};

ZONEPLATE_SUITE(cloud_text, CloudTextTest)
#include "cloud_text_test.moc"
