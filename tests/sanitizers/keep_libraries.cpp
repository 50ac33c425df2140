// Preloaded under AddressSanitizer. What an unloaded library kept in its globals would count as leaked, by code that
// can no longer be named; so Mesa's drivers and Open MPI's components stay loaded.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
