#include "zoneplate/encoding/spot_meter.hpp"

#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr int kSide = RowSumProfile::kSide;
constexpr long kMostSpotsAtOnce = 4096;
// Each spot's columns are summed in this many strands.
constexpr int kStrands = 64;

Buffer<float> shapesOf(Context& context, const std::vector<Spot>& spots, long padded) {
    std::vector<float> shapes(4 * padded);
    for (long index = 0; const Spot& spot : spots) {
        for (long part = 0; const double value : {spot.slope.x, spot.curvature.x, spot.slope.y, spot.curvature.y}) {
            shapes[part++ * padded + index] = static_cast<float>(value);
        }
        ++index;
    }
    return context.upload(shapes.data(), shapes.size());
}

void sumColumns(Context& context, const ComplexF* rowSums, Size panel, const float* slopes, const float* curvatures,
                int count, ComplexF* means) {
    const int tilesAcross = tilesOver(panel, kSide).width;
    const Buffer<ComplexF> strandBuffer = context.allocate<ComplexF>(static_cast<long>(kStrands) * count);
    ComplexF* strands = strandBuffer.data();
    forEachCell(context, {kStrands, count}, [=] ZONEPLATE_KERNEL(int strand, int spot) {
        const ComplexF* line = rowSums + (static_cast<long>(spot / kSide) * tilesAcross * kSide + spot % kSide) * kSide;
        ComplexF sum{};
        for (int column = strand; column < panel.width; column += kStrands) {
            const int offset = column - panel.width / 2;
            const auto u = static_cast<float>(offset);
            sum += line[static_cast<long>(column / kSide) * kSide * kSide + column % kSide] *
                   phasor(-u * (slopes[spot] + curvatures[spot] * u));
        }
        strands[static_cast<long>(strand) * count + spot] = sum;
    });
    const float perPixel = 1 / static_cast<float>(panel.area());
    forEach(context, count, [=] ZONEPLATE_KERNEL(long spot) {
        ComplexF sum{};
        for (long strand = 0; strand < kStrands; ++strand) {
            sum += strands[strand * count + spot];
        }
        means[spot] = sum * perPixel;
    });
}

} // namespace

SpotMeter::SpotMeter(Context& context, Size panel, const std::vector<Spot>& spots)
    : panel_(panel), count_(std::ssize(spots)), paddedCount_((count_ + kSide - 1) / kSide * kSide),
      spotsAtOnce_(std::min(paddedCount_, kMostSpotsAtOnce)), light_(context.zeros<ComplexF>(panel.area() + kSide)),
      shapes_(shapesOf(context, spots, paddedCount_)),
      jobs_(evenJobs(context, tilesOver(panel, kSide).width * (spotsAtOnce_ / kSide), panel.height, 1)),
      rowSums_(context.allocate<ComplexF>(jobs_.jobCount * kSide * kSide)) {}

std::vector<ComplexF> SpotMeter::measure(Context& context, const std::stop_token& stop) const {
    const Buffer<ComplexF> means = context.allocate<ComplexF>(count_);
    for (long first = 0; first < count_; first += spotsAtOnce_) {
        const auto shape = [&](long part) { return shapes_.data() + part * paddedCount_ + first; };
        const auto count = static_cast<int>(std::min(spotsAtOnce_, count_ - first));
        TileWork work = jobs_.work(kSide);
        work.jobCount = tilesOver({panel_.width, count}, kSide).area();
        sumOuterProducts(context, RowSumProfile{light_.data(), shape(2), shape(3), panel_}, work, rowSums_.data(),
                         stop);
        sumColumns(context, rowSums_.data(), panel_, shape(0), shape(1), count, means.data() + first);
    }
    return context.download(means.data(), count_);
}

} // namespace zoneplate::ZONEPLATE_BACKEND
