#pragma once

#include "model/session.hpp"
#include "zoneplate/core/parameter_table.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace zoneplate::studio {

class ParameterEditor;
struct SliderRange;

/// One parameter in the form: its label, editor, reset button, slider if it has one, and any complaint about it.
class ParameterRow : public QObject {
    Q_OBJECT

public:
    /// Appends its widgets to the grid.
    ParameterRow(const ParameterSpec& spec, Session& session, QGridLayout& grid);

    /// A folded row is shown only while the user or the display's profile sets it.
    void setUnfolded(bool unfolded);

private:
    void addSlider(QGridLayout& grid);
    void follow();
    void showResolved();
    void enter(const QString& text);
    void restore();
    void showComplaint();

    const ParameterSpec& spec_;
    Session& session_;
    QLabel* label_;
    ParameterEditor* editor_;
    QToolButton* reset_;
    QLabel* complaint_;
    QLabel* resolved_ = nullptr; ///< What `auto` comes to.
    QSlider* slider_ = nullptr;
    const SliderRange* range_ = nullptr;
    bool unfolded_ = true;
    std::optional<std::string> shown_; ///< The session's value, as last put into the editor.
    QString refusal_;                  ///< Why what was entered was not taken.
};

} // namespace zoneplate::studio
