#pragma once

#include "model/studio.hpp"
#include "widgets/image_canvas.hpp"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QToolButton>

namespace zoneplate::studio {

class ColourBar;

/// An image with its colour bar and controls. It shows one of a list of views, following the studio's results.
class ImagePane : public QWidget {
    Q_OBJECT

public:
    ImagePane(Studio& studio, const std::vector<View>& views);

    [[nodiscard]] ImageCanvas& canvas() const { return *canvas_; }
    [[nodiscard]] View view() const;
    void setView(View view);
    /// Puts a control into the row above the image.
    void addTool(QWidget* tool, int stretch = 0) { tools_->addWidget(tool, stretch); }
    /// Puts a row of further controls under the image.
    void addControls(QWidget* controls);

Q_SIGNALS:
    void viewChanged();

private:
    QLayout* makeControls(const std::vector<View>& views);
    void listChannels(const std::vector<double>& wavelengths);
    void showOutcome();
    void showPicture();
    void applyExposure();
    void showZoom();

    Studio& studio_;
    OutcomePtr shown_; ///< The latest outcome that had this pane's view.
    std::vector<double> wavelengths_;
    ImageCanvas* canvas_ = new ImageCanvas;
    ColourBar* colourBar_;
    Badge* state_;
    Badge* zoom_;
    QHBoxLayout* tools_ = new QHBoxLayout;
    QComboBox* views_ = new QComboBox;
    QComboBox* channels_ = new QComboBox;
    QDoubleSpinBox* exposure_ = new QDoubleSpinBox;
};

} // namespace zoneplate::studio
