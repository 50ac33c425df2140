#include "widgets/message_bar.hpp"

#include "model/text.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"

#include <QHBoxLayout>
#include <QPainter>

namespace zoneplate::studio {
namespace {

constexpr qsizetype kMostLines = 6;

} // namespace

MessageBar::MessageBar(Studio& studio)
    : studio_(studio), label_(plainLabel()), dismiss_(flatButton(tr("Dismiss"), {})) {
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setMinimumWidth(1); // A long path must not widen the window.
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 6, 6, 6);
    row->addWidget(label_, 1);
    row->addWidget(dismiss_, 0, Qt::AlignTop);
    hide();

    connect(dismiss_, &QToolButton::clicked, this, [this] {
        fileFailure_.clear();
        fileNotices_.clear();
        outputWarnings_.clear();
        dismissed_ = engineNotices_;
        refresh();
    });
    connect(&studio, &Studio::failed, this, &MessageBar::report);
    connect(&studio, &Studio::opened, this, [this](const QString& /*file*/, const QStringList& notices) {
        fileFailure_.clear();
        fileNotices_ = notices;
        refresh();
    });
    connect(&studio, &Studio::updated, this, [this] {
        // A preview's notices are about its own, coarser panel.
        if (const Outcome& outcome = *studio_.outcome(); !outcome.preview) {
            engineNotices_.clear();
            std::ranges::transform(outcome.report.notices, std::back_inserter(engineNotices_), &QString::fromStdString);
            dismissed_.removeIf([this](const QString& notice) { return !engineNotices_.contains(notice); });
        }
        refresh();
    });
}

void MessageBar::report(const QString& cause) {
    fileFailure_ = cause;
    refresh();
}

void MessageBar::setOutputWarnings(const QStringList& warnings) {
    outputWarnings_ = warnings;
    refresh();
}

void MessageBar::refresh() {
    const QString problem = studio_.problem();
    QStringList lines = QStringList{fileFailure_} + outputWarnings_ + fileNotices_ + engineNotices_;
    lines.removeIf([this](const QString& line) { return line.isEmpty() || dismissed_.contains(line); });
    dismiss_->setVisible(!lines.isEmpty());
    if (!problem.isEmpty()) {
        lines.prepend(problem);
    }
    std::ranges::transform(lines, lines.begin(), asSentence);
    label_->setToolTip(lines.size() > kMostLines ? toolTipOf(lines.join('\n')) : QString());
    if (lines.size() > kMostLines) {
        lines = lines.first(kMostLines - 1) << tr("… and %1 more").arg(lines.size() - kMostLines + 1);
    }
    if (const QString text = lines.join('\n'); text != label_->text()) {
        grave_ = !problem.isEmpty() || !fileFailure_.isEmpty();
        label_->setText(text);
        setVisible(!text.isEmpty());
        update();
    }
}

void MessageBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QColor colour = palette().color(grave_ ? kDanger : kWarning);
    painter.fillRect(rect(), mixed(palette().color(QPalette::Window), colour, 0.14F));
    painter.fillRect(0, 0, 3, height(), colour);
}

} // namespace zoneplate::studio
