#include "zoneplate/synthesis/spectral_piece.hpp"

#include "zoneplate/compute/fft_sizes.hpp"

namespace zoneplate {
namespace {

// A band is narrowed only where that saves a tenth, and keeps both tapers together clear of the evanescent waves.
constexpr double kWidestNarrowed = 0.9;
constexpr double kSteepestNarrowedCutoff = 0.68;
// No tile has a wider margin.
constexpr double kWidestMargin = 128;

/// The slopes of the rays that lead from an outline to the window, or to within `margin` pixels of it.
Interval slopesToWindow(const Axis& axis, const Outline& outline, Interval depth, double margin) {
    const double first = -margin;
    const double last = axis.pixels + margin;
    const auto [low, high] =
        std::minmax({(first - outline.front.high) / depth.low, (last - outline.front.low) / depth.low,
                     (first - outline.back.high) / depth.high, (last - outline.back.low) / depth.high});
    return {low * axis.pitch, high * axis.pitch};
}

/// The sines that rays with these slopes have along one axis, as far as the panel's filters pass them.
Interval sinesOf(const Beam& whole, Interval slopes, Interval slopesAcross) {
    const double steepest = raySlope(whole.model, whole.y.band.last(), whole.x.band.last());
    const double least = std::min(std::max({slopesAcross.low, -slopesAcross.high, 0.0}), steepest);
    const double most = std::min(std::max(-slopesAcross.low, slopesAcross.high), steepest);
    const auto sine = [&](double slope, double across) {
        const double secant = whole.model == Model::Fresnel ? 1 : std::hypot(1.0, slope, across);
        return std::clamp(slope / secant, -whole.x.band.last(), whole.x.band.last());
    };
    return {sine(slopes.low, slopes.low < 0 ? least : most), sine(slopes.high, slopes.high > 0 ? least : most)};
}

/// Narrows the band to `needed`. The softness is that which blurs the edge of the light least at this distance.
void narrow(BeamAxis& axis, Interval needed, const Beam& whole, const SpectralAccuracy& accuracy, double distance) {
    const double softness = std::sqrt(whole.wavelength / (kPi * distance));
    const Band band{needed.middle(), needed.length() / 2 + accuracy.blurs * std::numbers::sqrt2 * softness, softness};
    const bool gentle = whole.model == Model::Fresnel ||
                        std::abs(band.middle) + accuracy.grade.oversampling * band.end() < kSteepestNarrowedCutoff;
    if (gentle && band.end() < kWidestNarrowed * axis.band.end()) {
        axis = {band, axis.pitch, true};
    }
}

Piece::Side sideOf(const Beam& beam, int window, const Outline& outline, Interval depth, double ringing) {
    const double shift = depth.length() / 2 * beam.slope() / beam.x.pitch;
    return {window,
            {std::min(outline.front.low - shift, outline.back.low + shift),
             std::max(outline.front.high - shift, outline.back.high + shift)},
            beam.x.narrowed ? ringing : 0};
}

double reachFrom(const Piece& piece, const SpectralAccuracy& accuracy, double planeDepth) {
    const double farthest = std::max(piece.depth.high - planeDepth, planeDepth - piece.depth.low);
    return piece.beam.reach().at(static_cast<float>(farthest), static_cast<float>(accuracy.blurs));
}

} // namespace

double Piece::cellsPerPixel(const Grade& grade) const {
    return 2 * beam.frequencyOf(grade.oversampling * beam.x.band.end());
}

double Piece::border(const SpectralAccuracy& accuracy, double planeDepth) const {
    const double reach = reachFrom(*this, accuracy, planeDepth);
    // A tile is cut off at the grid's edge, so the edge must be beyond the widest margin that is in use.
    const double tileLight = std::min(kWidestMargin / cellsPerPixel(accuracy.grade), 1.3 * reach);
    return std::ceil(planeDepth == depth.middle() ? std::max(reach, tileLight) : tileLight);
}

double Piece::period(const SpectralAccuracy& accuracy) const {
    const double shift = depth.middle() * beam.slope() / beam.x.pitch;
    const double reach = reachFrom(*this, accuracy, 0) + x.ringing;
    return std::max(
        {static_cast<double>(x.window), x.points.high + shift + reach, x.window - (x.points.low + shift) + reach});
}

double Piece::onwardPeriod(const SpectralAccuracy& accuracy) const {
    return fftLength(std::max(period(accuracy), x.points.length() + 2 * border(accuracy, depth.middle()) + 2));
}

double Piece::samplesOver(double period) const {
    return std::min(period, fftLength(2 * beam.frequencyOf(beam.x.band.last()) * period));
}

Piece pieceOf(const Channel& channel, const SpectralAccuracy& accuracy, Interval depth, const Outline& columns,
              const Outline& rows) {
    const Beam whole = Beam::whole(channel);
    const Vec2 ringing{accuracy.blurs * whole.reach().blurInFocus,
                       accuracy.blurs * whole.transposed().reach().blurInFocus};
    Beam beam = whole;
    if (depth.low * depth.high > 0) {
        const Interval slopesX = slopesToWindow(channel.x, columns, depth, ringing.x);
        const Interval slopesY = slopesToWindow(channel.y, rows, depth, ringing.y);
        const double distance = std::min(std::abs(depth.low), std::abs(depth.high));
        narrow(beam.x, sinesOf(whole, slopesX, slopesY), whole, accuracy, distance);
        narrow(beam.y, sinesOf(whole.transposed(), slopesY, slopesX), whole, accuracy, distance);
    }
    return {beam, depth, sideOf(beam, channel.x.pixels, columns, depth, ringing.x),
            sideOf(beam.transposed(), channel.y.pixels, rows, depth, ringing.y)};
}

} // namespace zoneplate
