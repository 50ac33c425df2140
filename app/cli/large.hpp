#pragma once

#include "job.hpp"

// The commands, for holograms that are made in tiles. They return what goes to standard output.
namespace zoneplate::cli {

/// Whether the job is to go in tiles from the start. Every rank asks, and gets the leader's answer.
bool wantsTiles(const Job& job, const Arguments& arguments, Workers& workers);

std::string generateInTiles(Job& job, const Arguments& arguments, Workers& workers);

/// For a job that ran out of memory in one piece: makes it in tiles, or throws and says why that cannot be done.
std::string retryInTiles(Job& job, const Arguments& arguments, const OutOfMemoryError& error);

/// Runs a command, and names --window if that runs out of memory.
std::string withWindowAdvice(const std::function<std::string()>& command);

/// Times one run, in which each tile reaches host memory and is dropped.
std::string benchInTiles(Job& job, const Arguments& arguments);

} // namespace zoneplate::cli
