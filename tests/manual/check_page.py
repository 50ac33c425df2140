#!/usr/bin/env python3
"""Runs the commands of pages of the manual in an empty folder, and checks the options and links that they name."""
import argparse
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from page import File, anchors_in, links_in, options_in, steps_in

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent


def ball():
    """A coloured sphere of points, which stands in for the reader's own scans."""
    count = 2000
    lines = ["ply", "format ascii 1.0", f"element vertex {count}"]
    lines += [f"property float {name}" for name in "xyz"]
    lines += [f"property uchar {name}" for name in ("red", "green", "blue")] + ["end_header"]
    for index in range(count):
        y = 1 - 2 * (index + 0.5) / count
        radius, angle = math.sqrt(1 - y * y), index * math.pi * (3 - math.sqrt(5))
        lines.append(f"{radius * math.cos(angle):.5f} {y:.5f} {radius * math.sin(angle):.5f} 220 {index // 10} 90")
    return "\n".join(lines) + "\n"


class Reader:
    """Follows a page in a folder that is its home and has the build. The project's scripts run in the checkout."""

    def __init__(self, folder, build, slow):
        self.folder, self.build, self.slow = folder, build, slow
        shutil.copytree(HERE / "inputs", folder, dirs_exist_ok=True)
        shutil.copytree(CHECKOUT / "docs/examples", folder / "docs/examples")
        (folder / "build").symlink_to(build)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {
            "HOME": str(folder),
            "PATH": f"{build}/bin:{os.environ['PATH']}",
            "OMPI_ALLOW_RUN_AS_ROOT": "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_rmaps_base_oversubscribe": "1",
        }

    def save(self, file):
        kept = CHECKOUT / file.name
        if kept.exists() and kept.read_text() != file.text:
            yield f"the page's {file.name} differs from the file"
        (self.folder / file.name).write_text(file.text)

    def run(self, command):
        text = command.text
        for kind, value in command.notes:
            if kind == "run by":
                if text not in (CHECKOUT / value).read_text():
                    yield f"{value} does not run {text}"
                return
            if kind == "slow" and not self.slow:
                print("left for --slow:", text)
                return
            if kind == "with" and not self.slow:
                text = text.replace(*value.split(" => "))
        for word, needed in (("zoneplate-studio", "bin/zoneplate-studio"), ("studio_", "bin/zoneplate-studio"),
                             ("mpirun", "lib/zoneplate/mpi.so")):
            if word in text and not (self.build / needed).exists():
                print(f"left, as this build has no {needed}:", text)
                return
        for pattern in re.findall(r"(?<= )[\w%-]+\.ply\b", text):
            for name in [pattern % 7, pattern % 8] if "%" in pattern else [pattern]:
                if not (self.folder / name).exists():
                    (self.folder / name).write_text(ball())
        print("$", text, flush=True)
        shell = ["bash", "-o", "pipefail", "-c", text]
        if "zoneplate-studio" in text and "--help" not in text:
            shell.insert(0, CHECKOUT / "tests/support/until-window")
        elif "studio_" in text and "xvfb-run" not in text:
            shell[:0] = ["xvfb-run", "--auto-servernum"]
        folder = CHECKOUT if re.search(r"(^| )(\.|packaging|scripts|tests)/", text) else self.folder
        done = subprocess.run(shell, cwd=folder, env=self.environment, text=True, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode != 0 or any(line not in done.stdout for line in command.output):
            yield f"{text}\nended with status {done.returncode}, and printed:\n{done.stdout}"


def faults_of(page, build, slow):
    text = page.read_text()
    known = options_in_help(build)
    yield from (f"there is no option {option}" for option in options_in(text) - known)
    for name, anchor in links_in(text):
        target = page.parent / (name or page.name)
        if not target.exists() or (anchor and anchor not in anchors_in(target.read_text())):
            yield f"the link to {name}#{anchor} leads nowhere"
    if page.parent.name == "docs" and f"(docs/{page.name})" not in (CHECKOUT / "README.md").read_text():
        yield "the README does not list this page"
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(Path(folder), build, slow)
        for step in steps_in(text):
            yield from reader.save(step) if isinstance(step, File) else reader.run(step)


def options_in_help(build):
    man_page = subprocess.check_output([build / "bin/zoneplate", "--print", "man"], text=True)
    return set(re.findall(r"--[a-z][a-z-]*", man_page.replace("\\-", "-")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slow", action="store_true", help="also run the slow commands, and shrink none")
    parser.add_argument("build", type=Path)
    parser.add_argument("pages", type=Path, nargs="+")
    arguments = parser.parse_args()
    faults = [f"{page.name}: {fault}" for page in arguments.pages
              for fault in faults_of(page.resolve(), arguments.build.resolve(), arguments.slow)]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
