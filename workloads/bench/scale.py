#!/usr/bin/env python3
"""Run the kernels that have a tenfold.toml on that larger launch, and print how amdsim scales."""

import argparse
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from compare import HERE, print_row

COLUMNS = [
    "Tenfold ÷ plain",
    "1 thread ÷ 2 threads",
    "the same for 2 processes",
    "Buffers, MB",
    "Peak, MB",
    "Peak on 2 threads, MB",
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def start(amdsim: Path, launch: Path, threads: int) -> subprocess.Popen[bytes]:
    files = [str(launch.with_name("kernel.ll")), "--launch", str(launch)]
    command = [str(amdsim), "run", *files, "--format", "json", "--threads", str(threads)]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def finish(process: subprocess.Popen[bytes]) -> Cost:
    assert process.stdout is not None
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"this failed: {process.args!r}")
    return Cost(json.loads(output)["kernel_seconds"], usage.ru_maxrss * 1024 / 1e6)


def buffer_megabytes(launch: Path) -> float:
    buffers = [each for each in tomllib.loads(launch.read_text())["args"] if "buffer" in each]
    bits = sum(int(each["buffer"][1:]) * each.get("count", 0) for each in buffers)
    return float(bits / 8e6)


def measure(amdsim: Path, tenfold: Path, repeat: int) -> list[float]:
    """One row. Two processes at once share nothing, so they show what the machine allows."""

    def run(launch: Path, threads: int = 1, copies: int = 1) -> Cost:
        return max(map(finish, [start(amdsim, launch, threads) for _ in range(copies)]))

    rounds = [
        [run(tenfold.with_name("launch.toml")), run(tenfold), run(tenfold, 2), run(tenfold, 1, 2)]
        for _ in range(repeat)
    ]
    plain, one, two, pair = map(min, zip(*rounds, strict=True))
    ratios = [one.seconds / other for other in (plain.seconds, two.seconds, pair.seconds / 2)]
    return [*ratios, buffer_megabytes(tenfold), one.megabytes, two.megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("amdsim", type=Path, help="a release build of amdsim")
    parser.add_argument("--repeat", type=int, default=9, help="runs of which the best counts")
    options = parser.parse_args()

    print("| Kernel |", " | ".join(COLUMNS), "|")
    print("| --- |" + " ---: |" * len(COLUMNS))
    rows = []
    for tenfold in sorted(HERE.glob("*/tenfold.toml")):
        rows.append(measure(options.amdsim.resolve(), tenfold, max(options.repeat, 1)))
        print_row(tenfold.parent.name, rows[-1])
    print_row("**geometric mean**", [geometric_mean(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
