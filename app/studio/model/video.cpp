#include "model/video.hpp"

#include "model/background.hpp"
#include "model/text.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/pipeline/video.hpp"

namespace zoneplate::studio {
namespace {

constexpr std::size_t kMostBytes = std::size_t{4} << 30;

QImage forScreen(const Image& image) {
    QImage result(image.size.width, image.size.height, QImage::Format_RGB32);
    if (result.isNull()) {
        throw std::bad_alloc();
    }
    const std::uint8_t* red = image.plane(0);
    const std::uint8_t* green = image.plane(image.count == 3 ? 1 : 0);
    const std::uint8_t* blue = image.plane(image.count == 3 ? 2 : 0);
    const std::span pixels(reinterpret_cast<QRgb*>(result.bits()), image.size.area());
    for (QRgb& pixel : pixels) {
        pixel = qRgb(*red++, *green++, *blue++);
    }
    return result;
}

void checkLength(const Parameters& parameters) {
    const std::size_t wavelengths = parameters.wavelengths.size();
    const std::size_t images = parameters.frames * (parameters.merge && wavelengths == 3 ? 1 : wavelengths);
    if (const std::size_t bytes = images * parameters.size.area() * sizeof(QRgb); bytes > kMostBytes) {
        throw Error(QString("its images would take %1, and the limit is %2; use fewer frames")
                        .arg(showBytes(bytes), showBytes(kMostBytes))
                        .toStdString());
    }
}

} // namespace

Video makeVideo(Pipeline& pipeline, const Parameters& parameters, const Control& control) {
    try {
        checkLength(parameters);
        Video video;
        for (Image& image : videoImages(pipeline, parameters, control)) {
            video.images.push_back(forScreen(std::exchange(image, {})));
        }
        return video;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        return {.failure = explain(error)};
    }
}

bool giveSameVideo(const Parameters& first, const Parameters& second) {
    Parameters viewed = second;
    const auto ignore = [&](auto... members) { ((viewed.*members = first.*members), ...); };
    using P = Parameters;
    ignore(&P::frame, &P::focus, &P::focusTo, &P::planes, &P::exposure, &P::simulate, &P::average, &P::pupil,
           &P::viewpoint, &P::scaleBar);
    return viewed == first;
}

} // namespace zoneplate::studio
