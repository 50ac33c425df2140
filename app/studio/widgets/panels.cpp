#include "widgets/panels.hpp"

#include "model/figures.hpp"
#include "model/text.hpp"
#include "widgets/beat.hpp"
#include "widgets/convergence_plot.hpp"
#include "widgets/facts_view.hpp"
#include "widgets/live_plot.hpp"
#include "widgets/parts.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr double kHottest = 100;    // Degrees Celsius at the top of the plot.
constexpr double kUsualPower = 500; // Watts at the top of the plot, where the limit is not known.

} // namespace

Panel::Panel(Studio& studio) : studio_(studio) {
    auto* content = new QWidget;
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins({});
    column_->setSpacing(0);
    column_->addStretch(1);

    auto* copy = new QPushButton(tr("Copy as text"));
    connect(copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(asText(facts())); });
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(10, 6, 10, 4);
    footer->addWidget(copy);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(scrolling(content));
    layout->addLayout(footer);
    setMinimumWidth(fontMetrics().averageCharWidth() * 28);

    connect(&studio, &Studio::updated, this, &Panel::scheduleRefresh);
}

void Panel::scheduleRefresh() {
    onNextBeat(*this, &Panel::refresh);
}

void Panel::add(QWidget* widget) {
    column_->insertWidget(column_->count() - 1, widget);
}

FiguresPanel::FiguresPanel(Studio& studio) : Panel(studio), view_(new FactsView) {
    add(new ConvergencePlot(studio));
    add(view_);
}

Facts FiguresPanel::facts() const {
    return derivedFigures(*studio().outcome());
}

void FiguresPanel::refresh() {
    view_->display(facts());
}

DevicePanel::DevicePanel(Studio& studio, const DeviceWatch& watch) : Panel(studio), view_(new FactsView) {
    choice_->setObjectName("deviceChoice");
    choice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    choice_->setToolTip(toolTipOf(tr("Where to compute. It can be changed at any time.")));
    ignoreStrayWheel(*choice_);
    auto* chooser = new QWidget;
    auto* row = new QHBoxLayout(chooser);
    row->setContentsMargins(10, 8, 10, 2);
    row->addWidget(choice_);
    add(chooser);
    add(view_);

    connect(&watch, &DeviceWatch::listed, this, [this](const std::vector<DeviceOption>& options) {
        for (const DeviceOption& option : options) {
            choice_->addItem(option.name, option.choice);
        }
        showChoice();
    });
    connect(&watch, &DeviceWatch::described, this, [this](const QString& /*name*/, const Facts& facts) {
        description_ = facts;
        scheduleRefresh();
    });
    connect(choice_, &QComboBox::activated, this,
            [this] { this->studio().session().set("device", choice_->currentData().toString().toStdString()); });
    connect(&studio.session(), &Session::changed, this, &DevicePanel::showChoice);
}

Facts DevicePanel::facts() const {
    Facts facts = description_;
    if (const QString& notice = studio().outcome()->deviceNotice; !notice.isEmpty()) {
        facts.insert(facts.begin(), {tr("Why the CPU"), {{{}, asSentence(notice)}}});
    }
    return facts;
}

void DevicePanel::refresh() {
    view_->display(facts());
}

void DevicePanel::showChoice() {
    choice_->setCurrentIndex(choice_->findData(QString::fromStdString(studio().session().parameters().device)));
}

ActivityPanel::ActivityPanel(Studio& studio, const DeviceWatch& watch)
    : Panel(studio), load_(new LivePlot(tr("Load"))), memory_(new LivePlot(tr("Memory"))),
      temperature_(new LivePlot(tr("Temperature"))), power_(new LivePlot(tr("Power"))), view_(new FactsView) {
    for (LivePlot* plot : {load_, memory_, temperature_, power_}) {
        add(plot);
        connect(&watch, &DeviceWatch::described, plot, &LivePlot::clear);
    }
    add(view_);
    connect(&watch, &DeviceWatch::sampled, this, [this](const LiveStatistics& sample, const FactSection& text) {
        live_ = text;
        plot(sample);
    });
}

void ActivityPanel::plot(const LiveStatistics& sample) {
    const auto whole = [](double value, const char* unit) { return QString::number(std::lround(value)) + unit; };
    const auto gibibytes = [](std::size_t bytes) {
        return QString::number(static_cast<double>(bytes) / 0x1p30, 'f', 1);
    };
    if (sample.load) {
        load_->append(*sample.load, whole(100 * *sample.load, "%"));
    }
    if (sample.memoryUsed && sample.memoryTotal) {
        memory_->append(static_cast<double>(*sample.memoryUsed) / static_cast<double>(*sample.memoryTotal),
                        tr("%1 of %2 GiB").arg(gibibytes(*sample.memoryUsed), gibibytes(*sample.memoryTotal)));
    }
    if (sample.temperature) {
        temperature_->append(*sample.temperature / kHottest, whole(*sample.temperature, " °C"));
    }
    if (sample.power) {
        power_->append(*sample.power / sample.powerLimit.value_or(kUsualPower), whole(*sample.power, " W"));
    }
}

Facts ActivityPanel::work() const {
    const Outcome& outcome = *studio().outcome();
    Facts facts{stageTimes(outcome)};
    if (!outcome.report.plan.empty()) {
        facts.push_back({tr("Plan"), {{{}, QString::fromStdString(outcome.report.plan)}}});
    }
    return facts;
}

Facts ActivityPanel::facts() const {
    Facts facts = work();
    facts.insert(facts.begin(), live_);
    return facts;
}

void ActivityPanel::refresh() {
    view_->display(work());
}

} // namespace zoneplate::studio
