#!/usr/bin/env python3
"""Time forge beside its peers: python3 bench/run.py [--seed N] [--only NAME...]

Each figure is the median of several runs. Only the ratios carry over to another machine.
"""

import argparse
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
FORGE = str(CHECKOUT / "target" / "release" / "forge")
WORLDS = {"world": [], "locked": ["--locks", "30"], "scale-10": ["--scale", "10"]}
WORLDS |= {f"city-{side}": ["--city", str(side)] for side in (256, 1024, 4096)}


@dataclass(frozen=True)
class Timing:
    ms: float
    mib: float


def once(command: list[str], wanted: int) -> Timing:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != wanted:
        sys.exit(f"failed: {' '.join(command)}")
    return Timing(elapsed * 1000, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


Job = tuple[list[str], Callable[[], object]]


def in_turn(jobs: list[Job], runs: int, status: int = 0) -> list[Timing]:
    """Times commands, each after its preparation. They take turns, so that a slow spell of the machine falls on all."""
    timings: list[list[Timing]] = [[] for _ in jobs]
    for _ in range(runs):
        for (command, prepare), own in zip(jobs, timings, strict=True):
            prepare()
            os.sync()
            own.append(once(command, status))
    return [Timing(statistics.median(t.ms for t in own), max(t.mib for t in own)) for own in timings]


def nothing() -> None:
    pass


def measure(command: list[str], runs: int, prepare: Callable[[], object] = nothing, status: int = 0) -> Timing:
    return in_turn([(command, prepare)], runs, status)[0]


def set_aside(*folders: Path) -> None:
    """Moved, not deleted: a file system may be slow to make files where many have just been removed."""
    for folder in filter(Path.exists, folders):
        folder.rename(Path(tempfile.mkdtemp(dir=folder.parent.parent)) / folder.name)


def row(project: str, work: str, timing: Timing, beside: Timing) -> None:
    print(f"| {project} | {work} | {timing.ms:.{int(timing.ms < 10)}f} | {timing.ms / beside.ms:.2f} | {timing.mib:.0f} |", flush=True)


def time_project(name: str, root: Path, runs: int) -> None:
    def forge(*args: str) -> list[str]:
        return [FORGE, "-C", str(root), *args]

    town = root / "towns" / "plaza.toml" if name == "plaza" else min((root / "towns").rglob("*.toml"))
    text, edits = town.read_text(), itertools.count()
    shipping: Job = (forge("ship"), lambda: set_aside(root / "out", root / ".forge"))
    copying: Job = (["cp", "-r", str(root / "out"), str(root / "copy")], lambda: set_aside(root / "copy"))
    editing: Job = (forge("ship"), lambda: town.write_text(f"{text}\n[properties]\nn = {next(edits)}"))
    cold, copy, check, same, edited = in_turn([shipping, copying, (forge("check"), nothing), (forge("ship"), nothing), editing], runs)
    row(name, "`cp -r out`", copy, copy)
    row(name, "`check`", check, copy)
    row(name, "`ship`, cold", cold, copy)
    row(name, "`ship`, nothing changed", same, copy)
    row(name, "`ship`, one town edited", edited, copy)
    town.write_text(text)
    if name in ("plaza", "world"):
        compare_atlases(name, root)
        library = [str(Path(FORGE).parent / "examples" / "library"), str(root)]
        row(name, "the library, cold", measure(library, runs, lambda: set_aside(root / "out", root / ".forge")), copy)
    if name == "plaza":
        row(name, "`kit`; the peer is `check`", measure(forge("kit"), runs), check)
    if name == "city-1024":
        town.write_text(re.sub('to = "room"', 'to = "nowhere"', text, count=5000))
        row(name, "`check` with 5,000 errors; the peer is `check`", measure(forge("check"), runs, status=1), check)
        town.write_text(text)
    if name in ("world", "city-1024"):
        times = json.loads(subprocess.check_output(["node", str(CHECKOUT / "bench" / "play.js"), FORGE, str(root), str(town)]))
        for work, key in [("start", "start"), ("save to page", "save"), ("a frame at night", "frame")]:
            print(f"| {name} | `play`, {work}; the peer is `check` | {times[key]:.0f} | {times[key] / check.ms:.2f} | |")
    if name == "city-4096":
        return
    settings = (root / "forge.toml").read_text()
    for export in ("godot", "tiled"):
        (root / "forge.toml").write_text(f'exports = ["{export}"]\n{settings}')
        exported, copy = in_turn([shipping, copying], runs)
        row(name, f"`ship`, cold, with `{export}`; beside its own copy", exported, copy)
    if name in ("plaza", "city-256"):
        drawn = root / "tiled.png"
        hidden = ["--hide-layer", "warps", "--hide-layer", "markers"]
        tmx = root / "out" / "tiled" / f"{town.stem}.tmx"
        rasterizing: Job = (["tmxrasterizer", "--no-smoothing", *hidden, str(tmx), str(drawn)], lambda: drawn.unlink(missing_ok=True))
        previewing: Job = (forge("town", town.stem, "--scale", "1"), lambda: set_aside(root / "preview"))
        # The plaza's runs are so short that it takes many for a steady median.
        peer, ours = in_turn([rasterizing, previewing], runs * (20 if name == "plaza" else 1))
        row(name, "`tmxrasterizer`, once", peer, peer)
        row(name, "`town --scale 1`, day and night", ours, peer)
        size_row(name, "the day picture, beside Tiled's", (root / "preview" / f"{town.stem}.png").stat().st_size, drawn.stat().st_size)


def size_row(project: str, work: str, ours: int, theirs: int) -> None:
    print(f"| {project} | {work} | {ours // 1024} KiB | {ours / theirs:.2f} | |", flush=True)


def compare_atlases(name: str, root: Path) -> None:
    """One in seven of a large world's, since optipng is slow."""
    atlases = sorted((root / "copy" / "maps").glob("*.png"))[:: 7 if name == "world" else 1]
    before = sum(atlas.stat().st_size for atlas in atlases)
    subprocess.run(["optipng", "-quiet", "-o2", *atlases], check=True)
    size_row(name, "atlases, beside `optipng -o2`", before, sum(atlas.stat().st_size for atlas in atlases))


def script(name: str, *args: object) -> list[str]:
    return [sys.executable, str(CHECKOUT / "bench" / name), *map(str, args)]


def time_pictures(root: Path, runs: int) -> None:
    subprocess.run(script("make_pictures.py", root), check=True)
    for side, kind in itertools.product((4096, 8192), ("rgba", "indexed")):
        name, picture = f"{kind}-{side}", root / f"flat_{side}x{side}_{kind}.png"
        peer = measure(script("baseline_atlas.py", picture, root / "peer", "--flip"), runs)
        row(name, "Pillow and numpy", peer, peer)
        row(name, "`atlas --flips`", measure([FORGE, "atlas", str(picture), "-o", str(root / name), "--flips"], runs), peer)
        if kind == "rgba":
            row(name, "`lint`", measure([FORGE, "lint", str(picture), "--palette", str(root / "palette.hex")], runs), peer)


def time_tiled(root: Path, runs: int, seed: str) -> None:
    subprocess.run(script("make_tiled.py", root, "--seed", seed), check=True)
    parse = "import sys, glob, pytmx; [pytmx.TiledMap(path) for path in glob.glob(sys.argv[1] + '/maps/*.tmx')]"
    peer = measure([sys.executable, "-c", parse, str(root)], runs)
    row("tiled", "`pytmx` parses", peer, peer)
    row("tiled", "`check`", measure([FORGE, "-C", str(root), "check"], runs), peer)


def time_limits(root: Path, runs: int) -> None:
    """The slowest refusal, and the one that takes most memory."""
    timings = []
    for name, case in tomllib.loads((CHECKOUT / "tests" / "limits.toml").read_text()).items():
        usual = {"forge.toml": [["external = ['x']", 1]], "towns/a.toml": [["size = [1, 1]\narrival = [0, 0]", 1]]}
        for path, parts in (usual | case["files"]).items():
            (root / name / path).parent.mkdir(parents=True, exist_ok=True)
            (root / name / path).write_text("".join(text * times for text, times in parts))
        timings.append(measure([FORGE, "-C", str(root / name), "ship"], runs, status=1))
    print(f"| limits | the worst refusal | {max(t.ms for t in timings):.0f} | | {max(t.mib for t in timings):.0f} |")


def main() -> None:
    # A child's peak memory is never counted as less than this process's, which grows with the largest city. So that is last.
    names = ["pictures", "tiled", "plaza", *list(WORLDS)[:-1], "limits", "city-4096"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    args = parser.parse_args()
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "*=false"}
    subprocess.run(["cargo", "build", "--release", "--quiet", "--bins", "--example", "library"], cwd=CHECKOUT, check=True)
    print("| project | work | ms | times the peer | peak MiB |\n| --- | --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only:
            root = Path(scratch) / name
            if name == "pictures":
                time_pictures(root, args.runs)
                continue
            if name == "limits":
                time_limits(root, args.runs)
                continue
            if name == "tiled":
                time_tiled(root, args.runs, args.seed)
                continue
            if name == "plaza":
                shutil.copytree(CHECKOUT / "tests" / "plaza", root)
            else:
                subprocess.run(script("make_world.py", root, "--seed", args.seed, *WORLDS[name]), check=True)
            time_project(name, root, 1 if name == "city-4096" else args.runs)


if __name__ == "__main__":
    main()
