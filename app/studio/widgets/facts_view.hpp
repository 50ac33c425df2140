#pragma once

#include "model/facts.hpp"

#include <QWidget>

#include <span>

namespace zoneplate::studio {

/// Shows facts under their headings, wrapping long ones. It paints them itself, so that new values cost no layout.
class FactsView : public QWidget {
public:
    FactsView();

    void display(Facts facts);
    [[nodiscard]] const Facts& facts() const { return facts_; }

    [[nodiscard]] bool hasHeightForWidth() const override { return true; }
    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Cell {
        enum class Kind : std::uint8_t { Heading, Label, Value, Histogram };

        Kind kind;
        QRect rect;
        QString text;
        QString help;
        std::span<const std::uint64_t> counts;
    };

    [[nodiscard]] std::vector<Cell> cells(int width) const;

    Facts facts_;
};

} // namespace zoneplate::studio
