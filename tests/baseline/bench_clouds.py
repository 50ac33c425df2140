#!/usr/bin/env python3
"""Times `zoneplate info` on large clouds beside its baselines. usage: bench_clouds.py [PROGRAM]  (needs NumPy)"""
import io
import os
import sys
import tempfile
import time

import numpy as np

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "build/bin/zoneplate"
BLOCK = 100_000
LOADED_BYTES = 36  # A float64 position and a float32 colour.


def write(folder, count):
    random = np.random.default_rng(1)
    records = np.zeros(BLOCK, [("position", "<f4", 3), ("colour", "u1", 3)])
    records["position"] = random.uniform(-50, 50, (BLOCK, 3))
    records["colour"] = random.integers(0, 256, (BLOCK, 3))
    text = io.BytesIO()
    np.savetxt(text, np.hstack([records["position"], records["colour"]]), "%.6f %.6f %.6f %d %d %d")
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {count}\n"
    header += "".join(f"property float {name}\n" for name in "xyz")
    header += "".join(f"property uchar {name}\n" for name in ("red", "green", "blue")) + "end_header\n"
    for name, start, block in (("cloud.ply", header.encode(), records.tobytes()), ("cloud.xyz", b"", text.getvalue())):
        with open(os.path.join(folder, name), "wb") as file:
            file.writelines([start] + [block] * (count // BLOCK))
    return os.path.join(folder, "cloud.ply"), os.path.join(folder, "cloud.xyz")


def in_child(work):
    """Seconds on the clock, seconds of CPU time and peak megabytes."""
    start = time.perf_counter()
    child = work()
    _, status, usage = os.wait4(child, 0)
    if status != 0:
        sys.exit("a run failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def info(path):
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    return lambda: os.posix_spawn(PROGRAM, [PROGRAM, "info", path], os.environ, file_actions=quiet)


def forked(work):
    def start():
        child = os.fork()
        if child == 0:
            work()
            os._exit(0)
        return child

    return start


def compare(runs, **jobs):
    results = [{name: in_child(job) for name, job in jobs.items()} for _ in range(runs)]
    for name in jobs:
        clock, cpu, memory = (min(run[name][part] for run in results) for part in range(3))
        print(f"  {name:14}{clock:7.3f} s{cpu:8.3f} s of CPU{memory:7.0f} MB", flush=True)


def measure(points):
    def read_and_fill():
        return np.fromfile(ply, "u1"), np.ones(points * LOADED_BYTES, "u1")

    with tempfile.TemporaryDirectory() as scratch:
        ply, xyz = write(scratch, points)
        print(f"{points:,} points, {points * LOADED_BYTES / 1e6:.0f} MB once loaded; the best of several runs")
        compare(7, ply=info(ply), read_and_fill=forked(read_and_fill))
        compare(2, text=info(xyz), loadtxt=forked(lambda: np.loadtxt(xyz)))


measure(1_000_000)
measure(10_000_000)
