#pragma once

#include "zoneplate/core/parameter_table.hpp"

#include <QWidget>

namespace zoneplate::studio {

/// The control for one parameter: a switch, a list, or a line of text. It is named as the parameter is.
class ParameterEditor : public QObject {
    Q_OBJECT

public:
    /// The editor belongs to its widget.
    static ParameterEditor* create(const ParameterSpec& spec);

    [[nodiscard]] QWidget* widget() const { return qobject_cast<QWidget*>(parent()); }
    virtual void display(const QString& text) = 0;

Q_SIGNALS:
    /// Empty text asks for the default.
    void entered(const QString& text);
    void typed(const QString& text);
    void escaped();

protected:
    using QObject::QObject;
};

} // namespace zoneplate::studio
