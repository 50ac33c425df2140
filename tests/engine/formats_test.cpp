#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/ohc.hpp"
#include "zoneplate/io/output_set.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/saved_hologram.hpp"
#include "zoneplate/io/tiff.hpp"

#include <QTest>

#include <cstring>

using namespace zoneplate;
using namespace zoneplate::test;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

const Field::Double kSamples{{1, -1}, {2, -2}, {3, -3}, {4, -4},   {5, -5},   {6, -6},
                             {7, -7}, {8, -8}, {9, -9}, {10, -10}, {11, -11}, {0.1, -12}};
const Field kField{{3, 2}, 2, kSamples};
const Parameters kPanel{.size = {3, 2}, .pitch = {8e-6, 6e-6}, .wavelengths = {638e-9, 450e-9}};
const Image kGrey{{3, 2}, 1, {0, 64, 128, 192, 255, 7}};
const Image kColour{{1, 2}, 3, {1, 2, 3, 4, 5, 6}};
const Planes<std::uint16_t> kDeep{{2, 1}, 3, {0x0102, 0xfffe, 3, 4, 5, 6}};
const Planes<float> kFloats{{3, 1}, 1, {0, 0.1F, 1}};

template <class Value>
Value valueAt(const std::string& bytes, std::size_t offset) {
    Value value{};
    std::memcpy(&value, &bytes.at(offset), sizeof(value));
    return value;
}

std::string npyOf(const Field& field) {
    return bytesOf([&](const ByteSink& sink) { writeNpy(sink, field); });
}

std::string ohcBytes() {
    return bytesOf([](const ByteSink& sink) { writeOhc(sink, kField, kPanel); });
}

std::string bmpOf(const Image& image) {
    return bytesOf([&](const ByteSink& sink) { writeBmp(sink, image, kPanel.pitch); });
}

std::string pngOf(const Raster& image, const std::string& parameters = {}) {
    return bytesOf(
        [&](const ByteSink& sink) { writePng(sink, image, {ImageContent::Data, kPanel.pitch, parameters}); });
}

std::string tiffOf(const Raster& image, const std::string& parameters = {}) {
    return bytesOf(
        [&](const ByteSink& sink) { writeTiff(sink, image, {ImageContent::Data, kPanel.pitch, parameters}); });
}

void writeText(OutputSet& outputs, const fs::path& file, std::string_view text) {
    outputs.write(file, [&](const ByteSink& sink) { putAll(sink, text); });
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void npyHasNumPysLayout() {
        const std::string bytes = npyOf(kField);
        QVERIFY(bytes.starts_with("\x93NUMPY\1\0v\0{'descr': '<c16', 'fortran_order': False, 'shape': (2, 2, 3), }"s));
        QCOMPARE(bytes[127], '\n');
        QCOMPARE(valueAt<double>(bytes, 128 + 3 * 8), -2.0);
        Scratch scratch;
        QVERIFY(readNpyField(InputFile(scratch.write("a.npy", bytes))).samples == kField.samples);

        const std::string fortran = edited(bytes, "False", "True ");
        const Field transposed = readNpyField(InputFile(scratch.write("b.npy", fortran)));
        QVERIFY(std::get<Field::Double>(transposed.samples)[6 + 3 + 1] == kSamples[1 + 2 * (1 + 2 * 1)]);
        const Field flat = readNpyField(InputFile(scratch.write("c.npy", edited(bytes, "(2, 2, 3)", "(4, 3)   "))));
        QVERIFY((flat.channels == 1 && flat.size == Size{3, 4}));
    }

    void ohcHasOpenholosLayout() {
        const std::string bytes = ohcBytes();
        QCOMPARE(bytes.substr(0, 2), "OH");
        QCOMPARE(valueAt<std::uint64_t>(bytes, 2), bytes.size());
        QCOMPARE(valueAt<std::uint32_t>(bytes, 20), 89U + 16);
        QCOMPARE(valueAt<std::uint32_t>(bytes, 24), 65U + 16);
        QCOMPARE(valueAt<std::uint32_t>(bytes, 28), 3U);
        QVERIFY(valueAt<double>(bytes, 44) == 6e-6);
        QCOMPARE(bytes.substr(52, 12), "\1\2\0\0\0\2\2\1\12\1\2\0"s);
        QCOMPARE(valueAt<std::uint64_t>(bytes, 80), 16U * 12);
        QVERIFY(valueAt<double>(bytes, 97) == 450e-9);
        QCOMPARE(valueAt<double>(bytes, 105 + 8 * 6), 7.0);
        QCOMPARE(valueAt<double>(bytes, 105 + 8 * 12), -1.0);

        const OhcField ohc = readOhc(InputFile(Scratch().write("a.ohc", bytes)));
        QVERIFY(ohc.field.samples == kField.samples);
        QVERIFY(ohc.settings.resolve() == kPanel);
    }

    void ohcMayBeInterleavedAndPolar() {
        std::string bytes = ohcBytes();
        bytes[58] = 1;
        bytes[62] = 1;
        const Field field = readOhc(InputFile(Scratch().write("a.ohc", bytes))).field;
        QVERIFY(std::abs(std::get<Field::Double>(field.samples)[6 + 1] - std::polar(4.0, -4.0)) < 1e-14);
    }

    void bmpRowsArePaddedAndGoUpward() {
        const std::string grey = bmpOf(kGrey);
        QCOMPARE(valueAt<std::uint16_t>(grey, 28), 8);
        QCOMPARE(grey.substr(54 + 4 * 7, 4), "\7\7\7\0"s);
        QCOMPARE(grey.substr(54 + 1024), "\xc0\xff\7\0\0\x40\x80\0"s);
        QCOMPARE(bmpOf(kColour).substr(54), "\6\4\2\0\5\3\1\0"s);
        QVERIFY(readBmp(InputFile(Scratch().write("a.bmp", bmpOf(kColour)))) == kColour);
    }

    void pngKeepsLevelsAndText() {
        for (const Raster& image : std::vector<Raster>{kGrey, kColour, kDeep}) {
            const std::string bytes = pngOf(image, "8\u00b5m\n");
            QVERIFY(bytes.find("gAMA") == std::string::npos && bytes.find("sRGB") == std::string::npos);
            const StoredImage png = readPng(InputFile(Scratch().write("a.png", bytes)));
            QVERIFY(png.raster == image);
            QCOMPARE(png.parameters, "8\u00b5m\n");
        }
    }

    void aPngOfManyPiecesReadsBack() {
        // Noise, which does not shrink, and then black, which does.
        Image image{{3001, 1003}, 3, std::vector<std::uint8_t>(3001L * 1003 * 3)};
        std::generate_n(image.samples.begin(), 3001 * 500, std::minstd_rand(1));
        for (const ImageContent content : {ImageContent::Data, ImageContent::Picture}) {
            const std::string bytes = bytesOf([&](const ByteSink& sink) { writePng(sink, image, {content}); });
            QVERIFY(readPng(InputFile(Scratch().write("a.png", bytes))).raster == Raster(image));
            QCOMPARE(bytes.size() < image.samples.size() / 2, content == ImageContent::Picture);
        }
    }

    void sixteenBitPngIsBigEndian() { QVERIFY(pngOf(kDeep).find("\1\2\0\3\0\5\xff\xfe"s) != std::string::npos); }

    void tiffKeepsLevelsAndOnlyOurOwnText() {
        const std::string ours = "# Zoneplate project\n8\u00b5m\n";
        for (const Raster& image : std::vector<Raster>{kGrey, kColour, kDeep, kFloats}) {
            const StoredImage tiff = readTiff(InputFile(Scratch().write("a.tif", tiffOf(image, ours))));
            QVERIFY(tiff.raster == image);
            QCOMPARE(tiff.parameters, ours);
        }
        QCOMPARE(readTiff(InputFile(Scratch().write("a.tif", tiffOf(kGrey, "ImageJ=1.54")))).parameters, "");
    }

    void imagesStateUnequalPitches() {
        // 125,000 columns and 166,667 rows a metre.
        QVERIFY(pngOf(kGrey).find("pHYs\0\1\xe8\x48\0\2\x8b\x0b\1"s) != std::string::npos);
        QCOMPARE(valueAt<int>(bmpOf(kGrey), 38), 125000);
        QCOMPARE(valueAt<int>(bmpOf(kGrey), 42), 166667);
        const std::string tiff = tiffOf(kGrey);
        const auto perCentimetre = [&](const std::string& entry) {
            const auto at = valueAt<std::uint32_t>(tiff, tiff.find(entry) + 8);
            return 1.0 * valueAt<std::uint32_t>(tiff, at) / valueAt<std::uint32_t>(tiff, at + 4);
        };
        QCOMPARE(perCentimetre("\x1a\1\5\0"s), 1250.0);
        QVERIFY(std::abs(perCentimetre("\x1b\1\5\0"s) - 1666.6667) < 1e-3);
    }

    void badTiffsAreRefused() {
        Scratch scratch;
        const auto errorOf = [&](const std::string& bytes) {
            return fileErrorOf([&] { readHologram(scratch.write("a.tiff", bytes)); });
        };
        const std::string whole = tiffOf(kColour, "some description");
        for (std::size_t size = 1; size < whole.size(); ++size) {
            VERIFY_CONTAINS(errorOf(whole.substr(0, size)), "cut off");
        }
        VERIFY_CONTAINS(errorOf(pngOf(kGrey)), "not a TIFF");
        VERIFY_CONTAINS(errorOf(tiffOf(Planes<float>{{2, 1}, 1, {0.5F, 3.14F}})), "column 1: a float image must");
    }

    void imageFromElsewhereIsReadAsTheCallerSays() {
        Scratch scratch;
        const fs::path file = scratch.write("a.bmp", bmpOf(kGrey));
        QVERIFY((readHologram(file).guessed == std::vector<std::string>{"pitch", "wavelength", "focus"}));
        Settings settings;
        settings.set("flip", "horizontal");
        QVERIFY(std::get<Hologram>(readHologram(file, settings).frames.at(0)) == (Hologram{kGrey, {1}}));
        // Level 64 is a quarter of a turn, but 64/255 of the full amplitude.
        settings.set("bits", "16");
        const auto level = [&] {
            const SavedHologram saved = readHologram(file, settings);
            return std::get<Planes<std::uint16_t>>(std::get<Hologram>(saved.frames.at(0)).levels).samples[1];
        };
        QCOMPARE(level(), 64 * 256);
        settings.set("encoding", "amplitude");
        QCOMPARE(level(), 64 * 257);
        settings.set("wavelength", "1um,2um");
        VERIFY_CONTAINS(fileErrorOf([&] { readHologram(file, settings); }), "it holds 1 wavelength");
    }

    void aFileCutAnywhereIsRefused() {
        Scratch scratch;
        for (const auto& [name, bytes] : {std::pair{"a.npy", npyOf(kField)}, std::pair{"a.ohc", ohcBytes()},
                                          std::pair{"a.png", pngOf(kGrey)}, std::pair{"a.bmp", bmpOf(kColour)}}) {
            for (std::size_t size = 6; size < bytes.size(); ++size) {
                const fs::path file = scratch.write(name, bytes.substr(0, size));
                VERIFY_CONTAINS(fileErrorOf([&] { readHologram(file); }),
                                name + ": byte "s + std::to_string(size) + ": the file is cut off");
            }
        }
    }

    void corruptFilesNameThePlaceAndTheCause() {
        const auto errorOf = [](const char* name, std::string bytes, std::size_t at, const std::string& patch) {
            return fileErrorOf([&] { readHologram(Scratch().write(name, bytes.replace(at, patch.size(), patch))); });
        };
        VERIFY_CONTAINS(errorOf("a.ohc", ohcBytes(), 0, "P"), "a.ohc: byte 0: this is not");
        VERIFY_CONTAINS(errorOf("a.ohc", ohcBytes(), 28, "\xff\xff\xff\xff"), "byte 28: size:");
        VERIFY_CONTAINS(errorOf("a.ohc", ohcBytes(), 28, "\xff\xff\0\0\xff\xff"s), "cut off");
        VERIFY_CONTAINS(errorOf("a.ohc", ohcBytes(), 28, "\2"), "bytes follow the field");
        VERIFY_CONTAINS(errorOf("a.ohc", ohcBytes(), 53, "\0"s), "byte 53:");
        VERIFY_CONTAINS(errorOf("a.ohc", ohcBytes(), 60, "\3"), "byte 60: the samples are not float32");
        VERIFY_CONTAINS(errorOf("a.ohc", ohcBytes(), 105 + 8 * 4 + 6, "\xff\xff"), "row 1, column 1: the field is not");
        VERIFY_CONTAINS(errorOf("a.npy", npyOf(kField), 22, "f4' "), "holds '<f4' values");
        VERIFY_CONTAINS(errorOf("a.png", pngOf(kGrey), 50, "?"), "the PNG is corrupt");
        VERIFY_CONTAINS(errorOf("a.png", pngOf(kGrey, "text"), 33, "\x7f"), "more bytes of a chunk");
        VERIFY_CONTAINS(errorOf("a.bmp", bmpOf(kGrey), 30, "\1"), "without compression");
    }

    void outputsAppearTogetherOrNotAtAll() {
        Scratch scratch;
        fs::permissions(scratch.write("old", "before"), fs::perms::owner_read | fs::perms::owner_write);
        fs::create_symlink("old", scratch / "link");
        {
            OutputSet abandoned;
            writeText(abandoned, scratch / "old", "after");
            QVERIFY_THROWS_EXCEPTION(Cancelled, abandoned.write(scratch / "new", [](auto&) { throw Cancelled(); }));
        }
        QCOMPARE(scratch.listing(), "link old");
        QCOMPARE(scratch.read("old"), "before");

        OutputSet outputs;
        writeText(outputs, scratch / "link", "after");
        writeText(outputs, scratch / "new", "fresh");
        QCOMPARE(outputs.commit().size(), 2U);
        QCOMPARE(scratch.listing(), "link new old");
        QCOMPARE(scratch.read("old"), "after");
        QVERIFY(fs::status(scratch / "old").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    }

    void impossibleOutputsAreRefusedBeforehand() {
        Scratch scratch;
        OutputSet outputs;
        outputs.protect(scratch.write("input", "kept"));
        fs::create_symlink("input", scratch / "alias");
        const auto errorOf = [&](const std::vector<fs::path>& files) {
            return fileErrorOf([&] { outputs.check(files); });
        };
        VERIFY_CONTAINS(errorOf({scratch / "alias"}), "it is an input");
        VERIFY_CONTAINS(errorOf({scratch / "missing/a"}), "there is no folder");
        VERIFY_CONTAINS(errorOf({scratch.path()}), "a folder");
        VERIFY_CONTAINS(errorOf({scratch / "a", scratch / "./a"}), "two outputs");
    }
};

ZONEPLATE_SUITE(formats, FormatsTest)
#include "formats_test.moc"
