#pragma once

#include <QScreen>

#include <optional>

namespace zoneplate::studio {

/// What decides whether a screen shows an image pixel for pixel.
struct ScreenMode {
    QString name;
    QSize pixels; ///< Worked out from the scaled size, so on a scaled screen it can be a pixel out.
    double scale = 1;
    int depth = 24;

    static ScreenMode of(const QScreen& screen);

    /// A sentence for each thing that may spoil an image of this size, or of any size.
    [[nodiscard]] QStringList warnings(std::optional<QSize> image) const;
};

/// Null unless it is connected.
QScreen* screenNamed(const QString& name);

} // namespace zoneplate::studio
