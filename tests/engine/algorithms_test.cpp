#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/compute/algorithms.hpp"

#include <QTest>

#include <algorithm>
#include <numeric>
#include <random>

// This file is compiled for the CPU, so the header declares only that back end's functions.
#if ZONEPLATE_HAS_CUDA
namespace zoneplate::cuda {
decltype(cpu::countEqual) countEqual;
decltype(cpu::fill) fill;
decltype(cpu::fillSequence) fillSequence;
decltype(cpu::fillSelected) fillSelected;
decltype(cpu::minimum) minimum;
decltype(cpu::maximum) maximum;
decltype(cpu::sortAscending) sortAscending;
decltype(cpu::sortDescending) sortDescending;
decltype(cpu::sortPermutation) sortPermutation;
decltype(cpu::exclusiveScan) exclusiveScan;
decltype(cpu::inclusiveScan) inclusiveScan;
} // namespace zoneplate::cuda
#define ON_DEVICE(algorithm) (context_->device().isCuda() ? zoneplate::cuda::algorithm : cpu::algorithm)
#else
#define ON_DEVICE(algorithm) cpu::algorithm
#endif

using namespace zoneplate;

/// Every test runs on every device, at lengths on both sides of those where Thrust changes its method.
class AlgorithmsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() {
        test::addDeviceColumn();
        QTest::addColumn<int>("length");
        test::addRowsForEachDevice([](const test::NewRow& newRow) {
            for (const int length : {0, 1, 2048, 300'007}) {
                newRow(QByteArray::number(length)) << length;
            }
        });
    }

    void init() {
        QFETCH_GLOBAL(const QString, deviceChoice);
        QFETCH_GLOBAL(const int, length);
        if (const QByteArray reason = test::whyUnusable(deviceChoice); !reason.isEmpty()) {
            QSKIP(reason.constData());
        }
        context_ = Context::create(selectDevice(deviceChoice.toStdString()).device);
        active_ = context_->activate();
        length_ = length;
    }

    void cleanup() {
        buffers_.clear();
        context_.reset();
        active_.reset();
    }

    void counts() {
        const auto values = randomValues<std::uint8_t>(0, 3);
        QCOMPARE(ON_DEVICE(countEqual)(*context_, upload(values), 2), std::ranges::count(values, 2));
    }

    void fills() {
        const std::span values = upload(randomValues<float>());
        ON_DEVICE(fill)(*context_, values, -2.5F);
        QVERIFY(download(values) == std::vector(length_, -2.5F));
    }

    void fillsWithASequence() {
        const std::span values = upload(randomValues<std::uint32_t>(0, 9));
        ON_DEVICE(fillSequence)(*context_, values);
        QVERIFY(download(values) == sequence());
    }

    void fillsSelectedIndices() {
        auto expected = randomValues<float>();
        std::vector<std::uint32_t> indices = sequence();
        std::ranges::shuffle(indices, random_);
        indices.resize((length_ + 2) / 3);
        const std::span values = upload(expected);
        ON_DEVICE(fillSelected)(*context_, values, upload(indices), 0.5F);
        for (const std::uint32_t index : indices) {
            expected[index] = 0.5F;
        }
        QVERIFY(download(values) == expected);
    }

    void findsTheExtremes() {
        const auto positive = randomValues<float>(7, 9'000'000);
        const auto negative = randomValues<float>(-9'000'000, -7);
        const auto none = static_cast<float>(kInfinity);
        QVERIFY(ON_DEVICE(minimum)(*context_, upload(positive)) == (length_ == 0 ? none : std::ranges::min(positive)));
        QVERIFY(ON_DEVICE(maximum)(*context_, upload(negative)) == (length_ == 0 ? -none : std::ranges::max(negative)));
    }

    void sorts() {
        auto expected = randomValues<float>();
        const std::span values = upload(expected);
        ON_DEVICE(sortAscending)(*context_, values);
        std::ranges::sort(expected);
        QVERIFY(download(values) == expected);
    }

    void sortsWithAComparator() {
        auto expected = randomValues<float>();
        const std::span values = upload(expected);
        ON_DEVICE(sortDescending)(*context_, values);
        std::ranges::sort(expected, std::greater{});
        QVERIFY(download(values) == expected);
    }

    void sortsAPermutationStably() {
        const auto original = randomValues<float>();
        const std::span keys = upload(original);
        const std::span order = upload(randomValues<std::uint32_t>(0, 9));
        ON_DEVICE(sortPermutation)(*context_, keys, order);
        std::vector<std::uint32_t> expected = sequence();
        std::ranges::stable_sort(expected, {}, [&](std::uint32_t index) { return original[index]; });
        QVERIFY(download(order) == expected);
        QVERIFY(download(keys) == original);
    }

    void scansExclusively() {
        auto expected = randomValues<std::uint32_t>(0, 9999);
        const std::span values = upload(expected);
        ON_DEVICE(exclusiveScan)(*context_, values);
        std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0U);
        QVERIFY(download(values) == expected);
    }

    void scansInclusively() {
        auto expected = randomValues<std::uint32_t>(0, 9999);
        const std::span values = upload(expected);
        ON_DEVICE(inclusiveScan)(*context_, values);
        std::inclusive_scan(expected.begin(), expected.end(), expected.begin());
        QVERIFY(download(values) == expected);
    }

private:
    /// Whole numbers, so that many are equal.
    template <class T>
    std::vector<T> randomValues(int low = -500, int high = 500) {
        std::vector<T> values(length_);
        std::ranges::generate(values,
                              [&] { return static_cast<T>(std::uniform_int_distribution(low, high)(random_)); });
        return values;
    }

    [[nodiscard]] std::vector<std::uint32_t> sequence() const {
        std::vector<std::uint32_t> values(length_);
        std::iota(values.begin(), values.end(), 0);
        return values;
    }

    template <class T>
    std::span<T> upload(const std::vector<T>& values) {
        Buffer<T> buffer = context_->upload(values.data(), values.size());
        const std::span onDevice(buffer.data(), values.size());
        buffers_.push_back(std::move(buffer).share());
        return onDevice;
    }

    template <class T>
    std::vector<T> download(std::span<T> values) {
        return context_->download(values.data(), values.size());
    }

    std::unique_ptr<Context> context_;
    std::shared_ptr<void> active_;
    std::vector<std::shared_ptr<const void>> buffers_;
    std::size_t length_ = 0;
    std::mt19937 random_{1};
};

ZONEPLATE_SUITE(algorithms, AlgorithmsTest)
#include "algorithms_test.moc"
