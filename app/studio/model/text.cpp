#include "model/text.hpp"

#include "zoneplate/core/geometry.hpp"
#include "zoneplate/core/units.hpp"

#include <QFile>
#include <QLocale>
#include <QStringList>

#include <cmath>

namespace zoneplate::studio {
namespace {

struct LengthUnit {
    double metres;
    QString name;
};

LengthUnit unitFor(double metres) {
    const double size = std::abs(metres);
    if (size >= 1) {
        return {1, "m"};
    }
    if (size >= 1e-3 || size == 0) {
        return {1e-3, "mm"};
    }
    return size >= 1e-6 ? LengthUnit{1e-6, "µm"} : LengthUnit{1e-9, "nm"};
}

QString significant(double value, int digits) {
    return QString::number(rounded(value, digits), 'g', 8);
}

} // namespace

QString toText(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

std::filesystem::path toPath(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

QString showLength(double metres, int digits) {
    const LengthUnit unit = unitFor(metres);
    return significant(metres / unit.metres, digits) + ' ' + unit.name;
}

QString showLengths(std::initializer_list<double> metres, const QString& separator) {
    const LengthUnit unit = unitFor(std::ranges::max(metres, {}, [](double value) { return std::abs(value); }));
    QStringList numbers;
    for (const double value : metres) {
        numbers << significant(std::round(value / unit.metres * 1000) / 1000 + 0.0, 3);
    }
    return numbers.join(separator) + ' ' + unit.name;
}

QString showAngle(double radians) {
    return significant(radians * 180 / kPi, 3) + "°";
}

QString showCount(std::size_t count) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

QString showBytes(std::size_t bytes) {
    return QString::fromStdString(describeBytes(bytes));
}

QString showDuration(double milliseconds) {
    if (milliseconds >= 1000) {
        return significant(milliseconds / 1000, 3) + " s";
    }
    return QString::number(milliseconds, 'f', milliseconds < 10 ? 2 : 0) + " ms";
}

QString asSentence(const QString& message) {
    // A message that starts with a file's name keeps its spelling.
    const QString firstWord = message.section(' ', 0, 0);
    const bool isWord = std::ranges::all_of(firstWord, [](QChar letter) { return letter.isLetter(); });
    return isWord ? message.left(1).toUpper() + message.mid(1) : message;
}

} // namespace zoneplate::studio
