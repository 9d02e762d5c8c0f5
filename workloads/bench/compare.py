#!/usr/bin/env python3
"""Time amdsim, Oclgrind and PoCL on the benchmark kernels, and print the ratios as Markdown.

Every run's buffers must have the hashes in the kernel's expected.sha256.
"""

import argparse
import hashlib
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).parent
ONE_THREAD = {"OCLGRIND_NUM_THREADS": "1", "POCL_MAX_PTHREAD_COUNT": "1"}
# The title of each column, with the times that it divides. It is left out if one was not taken.
RATIOS = {
    "Oclgrind ÷ amdsim": ("oclgrind", "amdsim"),
    "the same with races": ("oclgrind races", "amdsim races"),
    "amdsim ÷ PoCL": ("amdsim", "pocl"),
    "baseline ÷ amdsim": ("baseline", "amdsim"),
    "machine code ÷ IR": ("machine code", "amdsim"),
}


def timed(kernel: Path, command: list[str], seconds: Callable[[str], float]) -> float:
    """Run `command`, check the buffers that it dumps, and return the kernel's seconds."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [*command, "--dump", folder],
            env=os.environ | ONE_THREAD,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        for line in (kernel / "expected.sha256").read_text().splitlines():
            digest, name = line.split()
            if hashlib.sha256((Path(folder) / name).read_bytes()).hexdigest() != digest:
                sys.exit(f"{command[0]} gives a wrong {name} for {kernel.name}")
    return seconds(done.stdout)


def our_commands(kernel: Path, options: argparse.Namespace, scratch: Path) -> dict[str, list[str]]:
    """The ways in which amdsim is timed on `kernel`. Its assembly is written to `scratch`."""
    ir = kernel / "kernel.ll"

    def run(amdsim: Path, code: Path) -> list[str]:
        files = [str(code), "--launch", str(kernel / "launch.toml")]
        return [str(amdsim.resolve()), "run", *files, "--format", "json", "--threads", "1"]

    commands = {"amdsim": run(options.amdsim, ir)}
    commands["amdsim races"] = [*commands["amdsim"], "--races"]
    if options.baseline:
        commands["baseline"] = run(options.baseline, ir)
    if options.llc:
        assembly = scratch / "kernel.s"
        llc = [options.llc, "-mcpu=gfx942", ir, "-o", assembly]
        subprocess.run(llc, stderr=subprocess.DEVNULL, check=True)
        commands["machine code"] = run(options.amdsim, assembly)
    return commands


def measure(kernel: Path, options: argparse.Namespace) -> dict[str, float]:
    """The seconds of each tool. The quick ones take turns, and get the best of their runs."""
    repeat = max(options.repeat, 1)
    times: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        commands = our_commands(kernel, options, Path(scratch))
        for _ in range(repeat):
            for name, command in commands.items():
                seconds = timed(kernel, command, lambda out: json.loads(out)["kernel_seconds"])
                times[name] = min(seconds, times.get(name, math.inf))

    host = [sys.executable, str(HERE / "run_opencl.py"), str(kernel)]
    # Its --uninitialized is left off, as that cannot run a `freeze`, which some kernels compile to.
    checking = ["oclgrind", "--data-races"]
    return times | {
        "oclgrind": timed(kernel, ["oclgrind", *host], float),
        "oclgrind races": timed(kernel, [*checking, *host], float),
        "pocl": timed(kernel, [*host, "--repeat", str(repeat)], float),
    }


def columns(times: dict[str, float]) -> dict[str, float]:
    ratios = {title: times[a] / times[b] for title, (a, b) in RATIOS.items() if a in times}
    return {"amdsim, ms": 1000 * times["amdsim"]} | ratios


def two_digits(figure: float) -> str:
    """A shared machine gives no more than that."""
    rounded = float(f"{figure:.2g}")
    return f"{rounded:.{max(0, 1 - math.floor(math.log10(rounded)))}f}"


def print_row(name: str, cells: list[float]) -> None:
    print("|", " | ".join([name, *map(two_digits, cells)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("amdsim", type=Path, help="a release build of amdsim")
    parser.add_argument("kernels", type=Path, nargs="*", help="kernel folders; all by default")
    parser.add_argument("--repeat", type=int, default=9, help="runs of amdsim and PoCL")
    parser.add_argument("--baseline", type=Path, help="also time this other build of amdsim")
    parser.add_argument("--llc", help="also time the machine code that this llc emits")
    options = parser.parse_args()
    kernels = options.kernels or sorted(path.parent for path in HERE.glob("*/launch.toml"))

    rows: list[list[float]] = []
    for kernel in kernels:
        row = columns(measure(kernel, options))
        if not rows:
            print("| Kernel |", " | ".join(row), "|")
            print("| --- |" + " ---: |" * len(row))
        rows.append(list(row.values()))
        print_row(kernel.name, rows[-1])
    print_row("**geometric mean**", [geometric_mean(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
