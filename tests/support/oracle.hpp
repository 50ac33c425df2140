#pragma once

#include "bench/oracle.hpp"
#include "bench/scenes.hpp"

// The tests use the benchmark's scenes, and judge fields by its definitions.
namespace zoneplate::test {
using namespace bench;
} // namespace zoneplate::test
