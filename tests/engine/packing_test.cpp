#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/io/csv.hpp"
#include "zoneplate/io/packing.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

using DeepImage = Planes<std::uint16_t>;

Parameters layout(Packing packing, Bits bits, int frames = 1) {
    return {.wavelengths = {532e-9}, .frames = frames, .bits = bits, .packing = packing};
}

/// Whether the frames are packed into just this image, and come out of it again.
bool packInto(const std::vector<Raster>& frames, const Parameters& parameters, const Raster& image) {
    Packer packer(parameters);
    std::vector<Raster> images;
    for (const Raster& frame : frames) {
        std::ranges::move(packer.add(frame), std::back_inserter(images));
    }
    return images == std::vector{image} && unpacked(image, parameters) == frames;
}

} // namespace

class PackingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void greyHoldsTheLevels() {
        const Raster levels = DeepImage{{2, 1}, 1, {5, 1023}};
        QVERIFY(packInto({levels}, layout(Packing::Grey, Bits::Ten), levels));
        QVERIFY(packInto({Image{{2, 1}, 1, {0, 1}}}, layout(Packing::Grey, Bits::One), Image{{2, 1}, 1, {0, 255}}));
    }

    void rgbRepeatsEachWavelength() {
        Parameters parameters = layout(Packing::Rgb, Bits::Eight);
        parameters.wavelengths = {638e-9, 520e-9, 450e-9};
        const std::vector<Raster> images = Packer(parameters).add(Image{{2, 1}, 3, {1, 2, 3, 4, 5, 6}});
        QCOMPARE(images.size(), 3U);
        QVERIFY((images[1] == Raster(Image{{2, 1}, 3, {3, 4, 3, 4, 3, 4}})));
    }

    void tenBitsSpreadOverTheColours() {
        // 723 is 101 101 0011, or 10110100 11; 406 is 011 001 0110, or 01100101 10.
        const Raster levels = DeepImage{{3, 1}, 1, {723, 406, 1023}};
        QVERIFY(packInto({levels}, layout(Packing::Rgb334, Bits::Ten),
                         Image{{3, 1}, 3, {160, 96, 224, 160, 32, 224, 48, 96, 240}}));
        QVERIFY(
            packInto({levels}, layout(Packing::Rgb82, Bits::Ten), Image{{3, 1}, 3, {180, 101, 255, 0, 0, 0, 3, 2, 3}}));
    }

    void framesTakeABitEach() {
        std::vector<Raster> frames;
        frames.reserve(kBitPlanes);
        for (int frame = 0; frame < kBitPlanes; ++frame) {
            const bool left = frame == 0 || frame == 9 || frame == 23;
            frames.emplace_back(
                Image{{2, 1}, 1, {static_cast<std::uint8_t>(left), static_cast<std::uint8_t>(frame < 10)}});
        }
        QVERIFY(packInto(frames, layout(Packing::BitPlanes, Bits::One, 24), Image{{2, 1}, 3, {1, 255, 2, 3, 128, 0}}));
    }

    void fewerFramesRepeat() {
        QVERIFY(packInto({Image{{2, 1}, 1, {1, 0}}, Image{{2, 1}, 1, {0, 1}}}, layout(Packing::BitPlanes, Bits::One, 2),
                         Image{{2, 1}, 3, {0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA}}));
    }

    void mirrorsTakeACellEach() {
        // Levels 0 and 9 have the words 0011 and 1010: the cells [[1, 0], [1, 0]] and [[1, 1], [0, 0]]. Flipped, the
        // rows are 1 1 0 1 and 0 0 0 1. Level 4, in the second frame, has the word 0.
        Image expected{{4, 2}, 3};
        for (int colour = 0; colour < 3; ++colour) {
            expected.samples.insert(expected.samples.end(), {0x55, 0x55, 0, 0x55, 0, 0, 0, 0x55});
        }
        QVERIFY(packInto({Image{{2, 1}, 1, {0, 9}}, Image{{2, 1}, 1, {4, 4}}}, layout(Packing::Plm, Bits::Four, 2),
                         expected));
    }

    void csvNumbersItsRowsAndColumns() {
        const DeepImage levels{{3, 2}, 1, {0, 1023, 7, 512, 1, 2}};
        QCOMPARE(bytesOf([&](const ByteSink& sink) { writeCsv(sink, levels); }),
                 "Y/X,0,1,2\r\n0,0,1023,7\r\n1,512,1,2\r\n");
        QVERIFY(readCsv(InputFile("a.csv", "\xEF\xBB\xBFY/X,0,1,2,\n0, 0,1023,7,\n1,512,1,2\n\n")) == levels);
    }

    void whatDoesNotFitIsRefused() {
        QVERIFY_THROWS_EXCEPTION(ParameterError, packedDepth(layout(Packing::Rgb334, Bits::Eight)));
        QVERIFY_THROWS_EXCEPTION(ParameterError, packedDepth(layout(Packing::BitPlanes, Bits::One, 25)));
        QVERIFY_THROWS_EXCEPTION(Error, unpacked(Image{{1, 1}, 3, {1, 0, 0}}, layout(Packing::Rgb334, Bits::Ten)));
        QVERIFY_THROWS_EXCEPTION(Error, unpacked(Image{{2, 2}, 1, {0, 0, 0, 0}}, layout(Packing::Plm, Bits::Four)));
        QVERIFY_THROWS_EXCEPTION(Error, unpacked(DeepImage{{1, 1}, 1, {1024}}, layout(Packing::Grey, Bits::Ten)));
    }
};

ZONEPLATE_SUITE(packing, PackingTest)
#include "packing_test.moc"
