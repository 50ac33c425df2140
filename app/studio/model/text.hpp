#pragma once

#include <QString>

#include <cstddef>
#include <filesystem>

// Values as the window shows them. None of it depends on the locale.
namespace zoneplate::studio {

QString toText(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

/// "7.25 mm".
QString showLength(double metres, int digits = 3);
/// "15.4 × 8.64 mm": lengths that share the unit of the largest.
QString showLengths(std::initializer_list<double> metres, const QString& separator = QStringLiteral(" × "));
/// "4.57°".
QString showAngle(double radians);
/// "1,000,000".
QString showCount(std::size_t count);
/// "1.23 GB".
QString showBytes(std::size_t bytes);
/// "2.4 ms" or "1.32 s".
QString showDuration(double milliseconds);
/// The engine's messages start in lower case, to follow a program's name.
QString asSentence(const QString& message);

} // namespace zoneplate::studio
