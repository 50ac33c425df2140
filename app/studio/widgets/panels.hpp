#pragma once

#include "model/device_watch.hpp"
#include "model/studio.hpp"

#include <QComboBox>
#include <QVBoxLayout>

// The docks that report: each is a scrolling column of facts with a button that copies them as text.
namespace zoneplate::studio {

class FactsView;
class LivePlot;

class Panel : public QWidget {
    Q_OBJECT

public:
    /// The facts as they are now, whether or not the panel can be seen.
    [[nodiscard]] virtual Facts facts() const = 0;

protected:
    explicit Panel(Studio& studio);

    /// Brings the widgets up to date. Calls come a few times a second at most.
    virtual void refresh() = 0;
    void scheduleRefresh();
    void add(QWidget* widget);

    [[nodiscard]] Studio& studio() const { return studio_; }

private:
    Studio& studio_;
    QVBoxLayout* column_;
};

/// What follows from the parameters.
class FiguresPanel : public Panel {
    Q_OBJECT

public:
    explicit FiguresPanel(Studio& studio);
    [[nodiscard]] Facts facts() const override;

private:
    void refresh() override;

    FactsView* view_;
};

/// The choice of device, and what the one in use is and can do.
class DevicePanel : public Panel {
    Q_OBJECT

public:
    DevicePanel(Studio& studio, const DeviceWatch& watch);
    [[nodiscard]] Facts facts() const override;

private:
    void refresh() override;
    void showChoice();

    QComboBox* choice_ = new QComboBox;
    FactsView* view_;
    Facts description_;
};

/// Live plots of the device, and the time of each stage.
class ActivityPanel : public Panel {
    Q_OBJECT

public:
    ActivityPanel(Studio& studio, const DeviceWatch& watch);
    [[nodiscard]] Facts facts() const override;

private:
    void refresh() override;
    void plot(const LiveStatistics& sample);
    [[nodiscard]] Facts work() const;

    LivePlot* load_;
    LivePlot* memory_;
    LivePlot* temperature_;
    LivePlot* power_;
    FactsView* view_;
    FactSection live_;
};

} // namespace zoneplate::studio
