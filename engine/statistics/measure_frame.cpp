#include "zoneplate/statistics/measure_frame.hpp"

#include "zoneplate/compute/algorithms.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/statistics/sampling.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// The value that only one sample in a thousand exceeds, judged by a fixed few of them.
float highlightOf(Context& context, std::span<const float> samples) {
    const ThinnedSample sample(std::ssize(samples), 4096);
    const Buffer<float> buffer = context.allocate<float>(sample.size);
    float* values = buffer.data();
    forEach(context, sample.size, [=] ZONEPLATE_KERNEL(long slot) { values[slot] = samples[sample.item(slot)]; });
    sortDescending(context, std::span(values, sample.size));
    return context.download(values + sample.size / 1000, 1).front();
}

std::vector<Histogram> histogramsOf(Context& context, std::span<const float> samples, int planes, float high) {
    const long pixels = std::ssize(samples) / planes;
    const Binning<float> binning(0, high);
    const Buffer<std::uint64_t> buffer = context.zeros<std::uint64_t>(planes * kTallyBins);
    for (int plane = 0; plane < planes; ++plane) {
        const float* values = samples.data() + plane * pixels;
        tally(context, pixels, buffer.data() + plane * kTallyBins,
              [=] ZONEPLATE_KERNEL(long pixel) { return binning.binOf(values[pixel]); });
    }
    const std::vector<std::uint64_t> counts = context.download(buffer.data(), planes * kTallyBins);
    std::vector<Histogram> histograms;
    for (auto first = counts.begin(); first != counts.end(); first += kTallyBins) {
        histograms.push_back({0, high, {first, first + kTallyBins}});
    }
    return histograms;
}

} // namespace

FrameStatistics measureFrame(Context& context, std::span<const float> samples, int planes, float white) {
    const float highest = maximum(context, samples);
    const float high = highest > white ? std::max(white, highlightOf(context, samples)) : white;
    return {minimum(context, samples), highest, histogramsOf(context, samples, planes, high)};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
