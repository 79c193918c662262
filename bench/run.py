#!/usr/bin/env python3
"""Time forge beside its peers: python3 bench/run.py [--seed N] [--only NAME...]

Each figure is the median of several runs. Only the ratios carry over to another machine.
"""

import argparse
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
FORGE = str(CHECKOUT / "target" / "release" / "forge")
WORLDS = {"world": [], "locked": ["--locks", "30"], "scale-10": ["--scale", "10"], "city-1024": ["--city", "1024"]}


@dataclass(frozen=True)
class Timing:
    ms: float
    mib: float


def once(command: list[str]) -> Timing:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Timing(elapsed * 1000, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def measure(command: list[str], runs: int, prepare: Callable[[], object] = lambda: None) -> Timing:
    timings = []
    for _ in range(runs):
        prepare()
        os.sync()
        timings.append(once(command))
    return Timing(statistics.median(t.ms for t in timings), max(t.mib for t in timings))


def set_aside(*folders: Path) -> None:
    """Moved, not deleted: a file system may be slow to make files where many have just been removed."""
    for folder in filter(Path.exists, folders):
        folder.rename(Path(tempfile.mkdtemp(dir=folder.parent.parent)) / folder.name)


def row(project: str, work: str, timing: Timing, beside: Timing) -> None:
    print(f"| {project} | {work} | {timing.ms:.0f} | {timing.ms / beside.ms:.2f} | {timing.mib:.0f} |", flush=True)


def time_project(name: str, root: Path, runs: int) -> None:
    def forge(*args: str) -> list[str]:
        return [FORGE, "-C", str(root), *args]

    cold = measure(forge("ship"), runs, lambda: set_aside(root / "out", root / ".forge"))
    copy = measure(["cp", "-r", str(root / "out"), str(root / "copy")], runs, lambda: set_aside(root / "copy"))
    print(f"| {name} | `cp -r out` | {copy.ms:.0f} | 1.00 | |")
    row(name, "`check`", measure(forge("check"), runs), copy)
    row(name, "`ship`, cold", cold, copy)
    row(name, "`ship`, nothing changed", measure(forge("ship"), runs), copy)
    if name == "sample":
        for scale in "12":
            row(name, f"`town plaza --scale {scale}`", measure(forge("town", "plaza", "--scale", scale), runs), copy)


def script(name: str, *args: object) -> list[str]:
    return [sys.executable, str(CHECKOUT / "bench" / name), *map(str, args)]


def time_pictures(root: Path, runs: int) -> None:
    subprocess.run(script("make_pictures.py", root), check=True)
    for side, kind in itertools.product((4096, 8192), ("rgba", "indexed")):
        name, picture = f"{kind}-{side}", root / f"flat_{side}x{side}_{kind}.png"
        peer = measure(script("baseline_atlas.py", picture, root / "peer", "--flip"), runs)
        row(name, "Pillow and numpy", peer, peer)
        row(name, "`atlas --flips`", measure([FORGE, "atlas", str(picture), "-o", str(root / "out"), "--flips"], runs), peer)


def time_tiled(root: Path, runs: int, seed: str) -> None:
    subprocess.run(script("make_tiled.py", root, "--seed", seed), check=True)
    parse = "import sys, glob, pytmx; [pytmx.TiledMap(path) for path in glob.glob(sys.argv[1] + '/maps/*.tmx')]"
    peer = measure([sys.executable, "-c", parse, str(root)], runs)
    row("tiled", "`pytmx` parses", peer, peer)
    row("tiled", "`check`", measure([FORGE, "-C", str(root), "check"], runs), peer)


def main() -> None:
    names = ["sample", *WORLDS, "pictures", "tiled"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    args = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=CHECKOUT, check=True)
    print("| project | work | ms | times the peer | peak MiB |\n| --- | --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only:
            root = Path(scratch) / name
            if name == "pictures":
                time_pictures(root, args.runs)
                continue
            if name == "tiled":
                time_tiled(root, args.runs, args.seed)
                continue
            if name == "sample":
                for folder in ("towns", "interiors"):
                    shutil.copytree(CHECKOUT / folder, root / folder)
                shutil.copy(CHECKOUT / "forge.toml", root)
            else:
                subprocess.run(script("make_world.py", root, "--seed", args.seed, *WORLDS[name]), check=True)
            time_project(name, root, args.runs)


if __name__ == "__main__":
    main()
