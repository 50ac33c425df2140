#include "widgets/facts_view.hpp"

#include "widgets/parts.hpp"
#include "widgets/theme.hpp"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr int kMargin = 10;
constexpr int kGap = 10;
constexpr int kRowSpacing = 4;

/// On a square-root scale, like the other histograms.
void drawHistogram(QPainter& painter, const QRectF& area, std::span<const std::uint64_t> counts,
                   const QPalette& palette) {
    const auto tallest = static_cast<double>(std::max<std::uint64_t>(1, std::ranges::max(counts)));
    const double step = area.width() / static_cast<double>(counts.size());
    QPolygonF outline{area.bottomLeft()};
    for (double x = area.left(); const std::uint64_t count : counts) {
        const double y = area.bottom() - area.height() * std::sqrt(static_cast<double>(count) / tallest);
        outline << QPointF(x, y) << QPointF(x + step, y);
        x += step;
    }
    painter.fillRect(area, palette.color(QPalette::Base));
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette.color(kAccent));
    painter.drawPolygon(outline << area.bottomRight());
}

} // namespace

FactsView::FactsView() {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void FactsView::display(Facts facts) {
    if (facts == facts_) {
        return;
    }
    facts_ = std::move(facts);
    if (heightForWidth(width()) != height()) {
        updateGeometry();
    }
    update();
}

std::vector<FactsView::Cell> FactsView::cells(int width) const {
    const QFontMetrics metrics = fontMetrics();
    const int room = std::max(width - 2 * kMargin, 2 * kGap);
    std::vector<Cell> result;
    int top = 0;
    for (const FactSection& section : facts_) {
        top += kGap;
        result.push_back({Cell::Kind::Heading, {kMargin, top, room, metrics.height()}, section.title.toUpper()});
        top += metrics.height() + kRowSpacing;
        if (!section.histogram.empty()) {
            result.push_back({.kind = Cell::Kind::Histogram,
                              .rect = {kMargin, top, room, 2 * metrics.height()},
                              .counts = section.histogram});
            top += 2 * metrics.height() + kRowSpacing;
        }
        for (const Fact& fact : section.facts) {
            if (fact.label.isEmpty()) {
                const int height = metrics.boundingRect(0, 0, room, 0, Qt::TextWordWrap, fact.value).height();
                result.push_back({Cell::Kind::Label, {kMargin, top, room, height}, fact.value, fact.help});
                top += height + kRowSpacing;
                continue;
            }
            // Whichever of the two is short leaves its room to the other.
            const int label = metrics.horizontalAdvance(fact.label) + 1;
            const int value = metrics.horizontalAdvance(fact.value) + 1;
            const int left = std::min(label, std::max(room - kGap - value, (room - kGap) / 2));
            const int right = room - kGap - left;
            const auto heightOf = [&](const QString& text, int needed, int given) {
                return needed <= given ? metrics.height()
                                       : metrics.boundingRect(0, 0, given, 0, Qt::TextWordWrap, text).height();
            };
            const int height = std::max(heightOf(fact.label, label, left), heightOf(fact.value, value, right));
            result.push_back({Cell::Kind::Label, {kMargin, top, left, height}, fact.label, fact.help});
            result.push_back({Cell::Kind::Value, {kMargin + left + kGap, top, right, height}, fact.value, fact.help});
            top += height + kRowSpacing;
        }
    }
    return result;
}

int FactsView::heightForWidth(int width) const {
    const std::vector<Cell> all = cells(width);
    return all.empty() ? 0 : all.back().rect.bottom() + kRowSpacing;
}

void FactsView::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    const QFont titles = headingFont();
    for (const Cell& cell : cells(width())) {
        if (cell.kind == Cell::Kind::Histogram) {
            drawHistogram(painter, cell.rect, cell.counts, palette());
        } else if (cell.rect.intersects(event->rect())) {
            constexpr std::array kColours{kAccent, kMuted, QPalette::WindowText};
            painter.setFont(cell.kind == Cell::Kind::Heading ? titles : font());
            painter.setPen(palette().color(kColours.at(static_cast<std::size_t>(cell.kind))));
            painter.drawText(cell.rect,
                             Qt::TextWordWrap | int{cell.kind == Cell::Kind::Value ? Qt::AlignRight : Qt::AlignLeft},
                             cell.text);
        }
    }
}

bool FactsView::event(QEvent* event) {
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    if (help == nullptr || event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const std::vector<Cell> all = cells(width());
    const auto cell = std::ranges::find_if(all, [&](const Cell& each) { return each.rect.contains(help->pos()); });
    QToolTip::showText(help->globalPos(), cell == all.end() ? QString() : toolTipOf(cell->help), this);
    return true;
}

} // namespace zoneplate::studio
