# shellcheck shell=bash
# Shared by ./run, .ci/run and the scripts here.

# Installs those of the named Debian packages that nothing installed already provides.
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. Going on, assuming that it has the equivalents of: $*" >&2
        return
    fi
    local provided package missing=() as_root=()
    provided=$(dpkg-query -W -f='${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ' | tr ',\n' '  ')
    for package in "$@"; do
        [[ $provided == *" $package "* ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    if [[ $EUID -ne 0 ]]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated; trying with the rest." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# A job for each core, as far as memory goes: the largest files take about 1.5 GB to compile.
job_count() {
    if [[ -n ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]]; then
        echo "$CMAKE_BUILD_PARALLEL_LEVEL"
        return
    fi
    local bytes file limit jobs cores
    bytes=$(($(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo) * 1024))
    for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
        if [[ -r $file ]] && read -r limit <"$file" && [[ $limit =~ ^[0-9]+$ ]] && ((limit < bytes)); then
            bytes=$limit
        fi
    done
    jobs=$((bytes / 1500000000))
    cores=$(env -u OMP_NUM_THREADS nproc)
    echo $((jobs < 1 ? 1 : jobs < cores ? jobs : cores))
}
