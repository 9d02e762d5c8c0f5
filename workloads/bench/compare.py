#!/usr/bin/env python3
"""Time amdsim, Oclgrind and PoCL on the benchmark kernels, and print the ratios as Markdown.

Every run's buffers must have the hashes in the kernel's expected.sha256.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).parent
ONE_THREAD = {"OCLGRIND_NUM_THREADS": "1", "POCL_MAX_PTHREAD_COUNT": "1"}
COLUMNS: dict[str, Callable[[dict[str, float]], float]] = {
    "amdsim, ms": lambda t: 1000 * t["amdsim"],
    "Oclgrind ÷ amdsim": lambda t: t["oclgrind"] / t["amdsim"],
    "the same with races": lambda t: t["oclgrind races"] / t["amdsim races"],
    "amdsim ÷ PoCL": lambda t: t["amdsim"] / t["pocl"],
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


def measure(kernel: Path, amdsim: Path, repeat: int) -> dict[str, float]:
    """The seconds of each tool. The quick ones get the best of `repeat` runs."""

    def ours(*flags: str) -> float:
        files = [str(kernel / "kernel.ll"), "--launch", str(kernel / "launch.toml")]
        command = [str(amdsim), "run", *files, "--format", "json", "--threads", "1", *flags]
        return min(
            timed(kernel, command, lambda out: json.loads(out)["kernel_seconds"])
            for _ in range(repeat)
        )

    host = [sys.executable, str(HERE / "run_opencl.py"), str(kernel)]
    checking = ["oclgrind", "--data-races", "--uninitialized"]
    return {
        "amdsim": ours(),
        "amdsim races": ours("--races"),
        "oclgrind": timed(kernel, ["oclgrind", *host], float),
        "oclgrind races": timed(kernel, [*checking, *host], float),
        "pocl": timed(kernel, [*host, "--repeat", str(repeat)], float),
    }


def print_row(name: str, cells: list[float]) -> None:
    figures = (f"{cell:.0f}" if cell >= 100 else f"{cell:.1f}" for cell in cells)
    print("|", " | ".join([name, *figures]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("amdsim", type=Path, help="a release build of amdsim")
    parser.add_argument("kernels", type=Path, nargs="*", help="kernel folders; all by default")
    parser.add_argument("--repeat", type=int, default=9, help="runs of amdsim and PoCL")
    options = parser.parse_args()
    kernels = options.kernels or sorted(path.parent for path in HERE.glob("*/launch.toml"))

    print("| Kernel |", " | ".join(COLUMNS), "|")
    print("| --- |" + " ---: |" * len(COLUMNS))
    rows = []
    for kernel in kernels:
        times = measure(kernel, options.amdsim.resolve(), max(options.repeat, 1))
        rows.append([column(times) for column in COLUMNS.values()])
        print_row(kernel.name, rows[-1])
    print_row("**geometric mean**", [geometric_mean(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
