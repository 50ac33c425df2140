#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"

#include <cstdint>

namespace zoneplate::ZONEPLATE_BACKEND {

/// The entries `begin` up to `end` of a list, which all belong to one bin and are summed into one tile.
struct TileJob {
    std::uint32_t bin;
    std::uint32_t begin;
    std::uint32_t end;
};

/// Bin b has the jobs firstJob[b] up to firstJob[b + 1]: none if it is empty, several if it is crowded.
struct TileJobs {
    Buffer<TileJob> jobs;
    Buffer<std::uint32_t> firstJob;
};

/// Jobs for the tile product, in device memory.
struct TileWork {
    const TileJob* jobs;
    long jobCount;
    const std::uint32_t* items; ///< The list: for each entry, the number by which the profile knows it.
    int side;
    bool even = false; ///< The jobs are about equally long. Otherwise they follow one another in the list.
};

/// Bin b has the entries starts[b · stride] up to starts[(b + 1) · stride].
struct BinRanges {
    const std::uint32_t* starts;
    long stride;
    long binCount;
    long mostEntries; ///< In all bins together.
};

/// Tensor cores round their sums toward zero, which costs about 4e-5 over a job of this length.
inline constexpr long kLongestJob = 8192;

TileJobs splitIntoJobs(Context& context, const BinRanges& bins, long entriesPerJob);

/// Jobs in which every tile takes the same items.
struct EvenJobs {
    Buffer<TileJob> jobs;
    Buffer<std::uint32_t> firstJob;
    Buffer<std::uint32_t> items;
    long jobCount;

    [[nodiscard]] TileWork work(int side) const { return {jobs.data(), jobCount, items.data(), side, true}; }
};

/// Each tile takes the items 0 to count − 1, in `parts` jobs.
EvenJobs evenJobs(Context& context, long tiles, long count, long parts);

} // namespace zoneplate::ZONEPLATE_BACKEND
