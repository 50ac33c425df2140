#pragma once

#include <QWidget>

#include <deque>

namespace zoneplate::studio {

/// One figure over the last minute, with its present value.
class LivePlot : public QWidget {
public:
    explicit LivePlot(QString title);

    /// `share` is of the plot's height.
    void append(double share, const QString& text);
    void clear();

    [[nodiscard]] std::size_t samples() const { return shares_.size(); }
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString title_;
    QString text_;
    std::deque<double> shares_;
};

} // namespace zoneplate::studio
