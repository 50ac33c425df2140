#pragma once

#include "model/session.hpp"

#include <QLabel>
#include <QToolButton>

namespace zoneplate::studio {

class ParameterEditor;

/// Shows and switches what the reconstruction is of: a hologram in some encoding, or the field before encoding.
class EncodingBar : public QWidget {
public:
    explicit EncodingBar(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();
    void simulateField(bool field);
    void showHint();

    Session& session_;
    ParameterEditor* encoding_;
    QToolButton* field_;
    QLabel* hint_;
};

} // namespace zoneplate::studio
