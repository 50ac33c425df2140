#pragma once

#include "zoneplate/cloud/model.hpp"

// Private: a reader for each format. Those that recognise one are given the first bytes of a file.
namespace zoneplate {

using Reader = StoredModel(const InputFile& file, const ReadOptions& options, const Control& control);

Reader readPly;
Reader readPcd;
Reader readLas;
Reader readNpyCloud;
Reader readTable;
Reader readObj;
Reader readStl;
Reader readOff;
Reader readDraco;
Reader readWithAssimp;
Reader readPictureCloud;

bool isPly(std::string_view start);
bool isPcd(std::string_view start);
bool isObj(std::string_view start);
bool isOff(std::string_view start);
bool isStl(std::string_view start, std::size_t fileSize);

} // namespace zoneplate
