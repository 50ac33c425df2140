#include "commands.hpp"
#include "terminal.hpp"

#include <iostream>

namespace {

constexpr int kFailure = 1;
constexpr int kBadUsage = 2;

int fail(int status, const char* cause) {
    std::cerr << "zoneplate: " << cause << '\n';
    return status;
}

} // namespace

int main(int argc, char** argv) {
    using namespace zoneplate;
    try {
        cli::watchForInterrupts();
        if (const std::optional<cli::Arguments> arguments = cli::parseArguments(argc, argv)) {
            std::cout << cli::run(*arguments);
        }
        return std::cout.flush() ? 0 : fail(kFailure, "cannot write to standard output");
    } catch (const Cancelled&) {
        const int status = fail(kFailure, "cancelled; no file was changed");
        cli::endIfInterrupted();
        return status;
    } catch (const cli::UsageError& error) {
        return fail(kBadUsage, error.what());
    } catch (const ParameterError& error) {
        return fail(kBadUsage, error.what());
    } catch (const std::bad_alloc&) {
        return fail(kFailure, "there is not enough memory for this job");
    } catch (const std::exception& error) {
        return fail(kFailure, error.what());
    }
}
