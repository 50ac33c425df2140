#include "model/nudge.hpp"

#include <QRegularExpression>

#include <cmath>

namespace zoneplate::studio {

QString nudged(const QString& text, int cursor, int steps) {
    static const QRegularExpression kNumber(R"((-?\d{1,12}(?:\.(\d{1,12}))?)(?:\d*e[-+]?\d+|\d*))");
    QRegularExpressionMatch number;
    for (const QRegularExpressionMatch& match : kNumber.globalMatch(text)) {
        if (!number.hasMatch() || match.capturedStart() <= cursor) {
            number = match;
        }
    }
    if (!number.hasMatch()) {
        return text;
    }
    const auto decimals = static_cast<int>(number.capturedLength(2));
    const double unit = std::pow(10, -decimals);
    const double value = (std::round(number.captured(1).toDouble() / unit) + steps) * unit + 0.0;
    return QString(text).replace(number.capturedStart(1), number.capturedLength(1),
                                 QString::number(value, 'f', decimals));
}

} // namespace zoneplate::studio
