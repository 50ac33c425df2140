#pragma once

#include "model/studio.hpp"

#include <QLabel>
#include <QToolButton>

namespace zoneplate::studio {

/// Says what went wrong, or what the user should know, without taking the focus. It hides when there is nothing.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    explicit MessageBar(Studio& studio);

    [[nodiscard]] QString text() const { return label_->text(); }
    /// A failure that stays until it is dismissed or a file is opened.
    void report(const QString& cause);
    /// These replace the live output's earlier warnings.
    void setOutputWarnings(const QStringList& warnings);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Studio& studio_;
    QLabel* label_;
    QToolButton* dismiss_;
    QString fileFailure_;
    QStringList fileNotices_;
    QStringList outputWarnings_;
    QStringList engineNotices_;
    QStringList dismissed_; ///< The engine's notices that were closed, for as long as they hold.
    bool grave_ = false;
};

} // namespace zoneplate::studio
