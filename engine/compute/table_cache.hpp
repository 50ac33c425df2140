#pragma once

#include "zoneplate/compute/memory_pool.hpp"
#include "zoneplate/compute/setup_counts.hpp"

#include <algorithm>
#include <list>
#include <string_view>

namespace zoneplate {

/// Small tables in device memory, kept by what they were made from. They lie outside the job's budget, so that no plan
/// depends on which of them are there.
class TableCache {
public:
    explicit TableCache(MemoryPool::Source source) : memory_(std::make_shared<MemoryPool>(std::move(source))) {}

    /// `fill` takes room for `count` values, and may read nothing that is not in `inputs`. The table lasts until
    /// kTablesKept others have been asked for. The name must be a literal.
    template <class T, class Fill>
    const T* get(std::string_view name, std::initializer_list<double> inputs, std::size_t count, const Fill& fill) {
        const auto found = std::ranges::find_if(tables_, [&](const Table& table) {
            return std::ranges::equal(table.inputs, inputs) && table.name == name;
        });
        if (found != tables_.end()) {
            tables_.splice(tables_.begin(), tables_, found);
        } else {
            tables_.resize(std::min(tables_.size(), kTablesKept - 1));
            Buffer<std::byte> bytes(memory_, count * sizeof(T));
            fill(reinterpret_cast<T*>(bytes.data()));
            tables_.push_front({name, inputs, std::move(bytes)});
            ++setupCounts().tables;
        }
        return reinterpret_cast<const T*>(tables_.front().bytes.data());
    }

private:
    static constexpr std::size_t kTablesKept = 96;

    struct Table {
        std::string_view name;
        std::vector<double> inputs;
        Buffer<std::byte> bytes;
    };

    std::shared_ptr<MemoryPool> memory_;
    std::list<Table> tables_; ///< The most recently used first.
};

} // namespace zoneplate
