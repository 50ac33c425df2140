#pragma once

#include <QImage>
#include <QRasterWindow>

namespace zoneplate::studio {

/// Covers a screen, and puts each pixel of an image on one of the screen's, from the top left. The rest is black.
class OutputWindow : public QRasterWindow {
public:
    explicit OutputWindow(QScreen& screen);

    void display(const QImage& image);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage image_;
};

} // namespace zoneplate::studio
