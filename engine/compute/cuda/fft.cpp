#include "zoneplate/compute/cuda/fft.hpp"

#include "zoneplate/compute/setup_counts.hpp"
#include "zoneplate/device/cufft_library.hpp"

#include <algorithm>
#include <array>

namespace zoneplate::cuda {
namespace {

constexpr std::size_t kPlansKept = 128;

class Handle {
public:
    Handle() { checkCufft(library_.create(&handle_), "creating an FFT plan"); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { library_.destroy(handle_); }

    [[nodiscard]] cufftHandle get() const { return handle_; }

private:
    const CufftLibrary& library_ = cufftLibrary();
    cufftHandle handle_ = 0;
};

} // namespace

class Fft::Plan {
public:
    Plan(const Context& context, Size size, long count) : size_(size), count_(count) {
        const CufftLibrary& library = cufftLibrary();
        std::array<long long, 2> shape{size.height, size.width};
        checkCufft(library.setAutoAllocation(handle_.get(), 0), "setting up an FFT plan");
        checkCufft(library.makePlanMany64(handle_.get(), 2, shape.data(), nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C,
                                          count, &workBytes_),
                   "planning an FFT");
        checkCufft(library.setStream(handle_.get(), context.stream()), "setting an FFT's stream");
    }

    [[nodiscard]] bool serves(Size size, long count) const { return size == size_ && count == count_; }

    void run(Context& context, ComplexF* grids, Direction direction) const {
        const CufftLibrary& library = cufftLibrary();
        const Buffer<char> work = context.allocate<char>(workBytes_);
        auto* values = reinterpret_cast<cufftComplex*>(grids);
        checkCufft(library.setWorkArea(handle_.get(), work.data()), "setting an FFT's work area");
        checkCufft(library.execC2C(handle_.get(), values, values, static_cast<int>(direction)), "running an FFT");
    }

private:
    Handle handle_;
    Size size_;
    long count_;
    std::size_t workBytes_ = 0;
};

Fft::Fft() = default;
Fft::~Fft() = default;

void Fft::transform(Context& context, ComplexF* grids, Size size, long count, Direction direction) {
    const auto found = std::ranges::find_if(plans_, [&](const Plan& plan) { return plan.serves(size, count); });
    if (found != plans_.end()) {
        plans_.splice(plans_.begin(), plans_, found);
    } else {
        if (plans_.size() == kPlansKept) {
            context.finish();
            plans_.pop_back();
        }
        ++setupCounts().fftPlans;
        plans_.emplace_front(context, size, count);
    }
    plans_.front().run(context, grids, direction);
}

} // namespace zoneplate::cuda
