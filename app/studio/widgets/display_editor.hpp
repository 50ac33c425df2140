#pragma once

#include "widgets/parameter_editor.hpp"

class QComboBox;

namespace zoneplate::studio {

/// A list of the display presets, which also takes a profile from a file.
class DisplayEditor : public ParameterEditor {
public:
    explicit DisplayEditor(QComboBox* list);

    void display(const QString& text) override;

private:
    void choose();

    QComboBox* list_;
    QString shown_;
};

} // namespace zoneplate::studio
