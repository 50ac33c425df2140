#pragma once

#include "zoneplate/core/input_file.hpp"
#include "zoneplate/core/parameters.hpp"
#include "zoneplate/io/bytes.hpp"
#include "zoneplate/io/raster.hpp"

// Levels as Santec's software has them: the header "Y/X,0,1,2,…", then rows that start with their index.
namespace zoneplate {

inline constexpr Bits kUsualCsvBits = Bits::Ten;

/// Of one plane of whole levels.
void writeCsv(const ByteSink& sink, const Raster& raster);

bool isCsvOfLevels(const InputFile& file);
Planes<std::uint16_t> readCsv(const InputFile& file);

} // namespace zoneplate
