#include "output/test_pattern.hpp"

namespace zoneplate::studio {
namespace {

constexpr int kLevels = 256;
constexpr int kPeriod = 16;

} // namespace

QImage drawPattern(TestPattern pattern, QSize size, bool phasePanel) {
    const auto level = [&](int column, int row) {
        if (pattern == TestPattern::Checkerboard) {
            return (column + row) % 2 * (phasePanel ? kLevels / 2 : kLevels - 1);
        }
        if (pattern == TestPattern::Grating) {
            const int blaze = column % kPeriod * kLevels / kPeriod;
            return phasePanel ? blaze : blaze / (kLevels / 2) * (kLevels - 1);
        }
        return column * kLevels / size.width();
    };
    QImage image(size, QImage::Format_Grayscale8);
    for (int row = 0; row < image.height(); ++row) {
        uchar* line = image.scanLine(row);
        for (int column = 0; column < image.width(); ++column) {
            line[column] = static_cast<uchar>(level(column, row));
        }
    }
    return image.convertToFormat(QImage::Format_RGB32);
}

} // namespace zoneplate::studio
