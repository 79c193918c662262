#!/usr/bin/env python3
"""Time forge beside its peers: python3 bench/run.py [--seed N] [--only NAME...]

Each figure is the median of several runs. Only the ratios carry over to another
machine.
"""

import argparse
import itertools
import json
import os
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
BENCH = CHECKOUT / "bench"
FORGE = CHECKOUT / "target" / "release" / "forge"
LIBRARY_EXAMPLE = FORGE.parent / "examples" / "library"

# The arguments of make_world.py for each project that it makes.
WORLDS = {
    "world": [],
    "locked": ["--locks", "30"],
    "scale-10": ["--scale", "10"],
    "city-256": ["--city", "256"],
    "city-1024": ["--city", "1024"],
    "city-4096": ["--city", "4096"],
}

# How many plots a side the project of make_places.py has.
PLACES_PLOTS = 16

# Those of the built-in kit that change its look.
SEASONS = ["winter", "spring", "autumn", "desert"]

# The arguments of make_locks.py for each project that it makes.
LOCKS = {
    "chain2": 100,
    "vaults": 300,
    "keys_open": 1000,
    "keys_houses": 1000,
    "dungeons": 300,
    "subway": 1000,
    "forks_end": 40,
}

# A child's peak memory is never counted as less than this process's, which grows with
# the largest city. So that is last.
BENCHMARKS = [
    "pictures",
    "tiled",
    "plaza",
    "world",
    "locked",
    "story",
    "locks",
    "scale-10",
    "places",
    "city-256",
    "city-1024",
    "limits",
    "city-4096",
]

# The unit of `ru_maxrss` is a byte on macOS, and a KiB elsewhere.
MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10

PARSE_WITH_PYTMX = """
import glob, sys, pytmx
maps = [pytmx.TiledMap(path) for path in glob.glob(sys.argv[1] + "/maps/*.tmx")]
"""


@dataclass(frozen=True)
class Timing:
    ms: float
    mib: float


@dataclass(frozen=True)
class Job:
    """A command to time."""

    command: list[str]
    # Called before each run, and not timed.
    prepare: Callable[[], object] | None = None
    status: int = 0


@dataclass(frozen=True)
class Row:
    """A job, and what the table calls it."""

    project: str
    work: str
    job: Job


def command(*args: object) -> list[str]:
    return [str(arg) for arg in args]


def script(name: str, *args: object) -> list[str]:
    return command(sys.executable, BENCH / name, *args)


def time_once(job: Job) -> Timing:
    if job.prepare:
        job.prepare()
    os.sync()
    began = time.perf_counter()
    process = subprocess.Popen(
        job.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != job.status:
        sys.exit(f"failed: {' '.join(job.command)}")
    return Timing(ms=elapsed * 1000, mib=usage.ru_maxrss / MAXRSS_PER_MIB)


def summarize(timings: list[Timing]) -> Timing:
    return Timing(
        ms=statistics.median(timing.ms for timing in timings),
        mib=max(timing.mib for timing in timings),
    )


def measure_in_turn(jobs: list[Job], runs: int) -> list[Timing]:
    """The jobs take turns, so that a slow spell of the machine falls on all."""
    timings: list[list[Timing]] = [[] for _ in jobs]
    for _ in range(runs):
        for index, job in enumerate(jobs):
            timings[index].append(time_once(job))
    return [summarize(own) for own in timings]


def measure(job: Job, runs: int) -> Timing:
    return measure_in_turn([job], runs)[0]


def print_row(project: str, work: str, timing: Timing, peer: Timing) -> None:
    ms = f"{timing.ms:.1f}" if timing.ms < 10 else f"{timing.ms:.0f}"
    ratio = timing.ms / peer.ms
    print(f"| {project} | {work} | {ms} | {ratio:.2f} | {timing.mib:.0f} |", flush=True)


def time_beside(peer: Row, rows: list[Row], runs: int) -> None:
    """Prints the peer's row, and then the others."""
    all_rows = [peer, *rows]
    timings = measure_in_turn([row.job for row in all_rows], runs)
    for row, timing in zip(all_rows, timings):
        print_row(row.project, row.work, timing, timings[0])


def print_size_row(project: str, work: str, ours: int, theirs: int) -> None:
    kib = ours // 1024
    print(f"| {project} | {work} | {kib} KiB | {ours / theirs:.2f} | |", flush=True)


def total_size(*files: Path) -> int:
    return sum(file.stat().st_size for file in files)


@dataclass(frozen=True)
class Project:
    """A forge project on the disk."""

    name: str
    root: Path
    # The spec of the town that is edited, played and previewed.
    town: Path

    def forge(self, *args: str) -> list[str]:
        return command(FORGE, "-C", self.root, *args)

    def set_aside(self, *names: str) -> None:
        """Moves folders out of the project.

        They are not deleted, since a file system may be slow to make files where many
        have just been removed.
        """
        for name in names:
            folder = self.root / name
            if folder.exists():
                folder.rename(Path(tempfile.mkdtemp(dir=self.root.parent)) / name)

    def make_cold(self) -> None:
        self.set_aside("out", ".forge")

    def cold_ship(self) -> Job:
        return Job(self.forge("ship"), prepare=self.make_cold)

    def copy_of_output(self) -> Job:
        copy = command("cp", "-r", self.root / "out", self.root / "copy")
        return Job(copy, prepare=lambda: self.set_aside("copy"))


def make_project(name: str, root: Path, seed: str) -> Project:
    if name == "plaza":
        shutil.copytree(CHECKOUT / "tests" / "plaza", root)
    elif name == "places":
        subprocess.run(script("make_places.py", root, PLACES_PLOTS, seed), check=True)
    else:
        make_world = script("make_world.py", root, "--seed", seed, *WORLDS[name])
        subprocess.run(make_world, check=True)
    return Project(name, root, town=min((root / "towns").rglob("*.toml")))


def time_project(project: Project, runs: int) -> None:
    name = project.name
    copy, check = time_check_and_ship(project, runs)
    if name in ("plaza", "world"):
        compare_atlases(project)
        library = Job(command(LIBRARY_EXAMPLE, project.root), project.make_cold)
        print_row(name, "the library, cold", measure(library, runs), copy)
    if name == "plaza":
        kit = measure(Job(project.forge("kit")), runs)
        print_row(name, "`kit`; the peer is `check`", kit, check)
    if name in ("plaza", "world", "places"):
        time_seasons(project, runs)
    if name == "city-1024":
        time_many_errors(project, runs, check)
    if name in ("world", "city-1024"):
        time_play(project, check)
    if name != "city-4096":
        time_exports(project, runs)
    if name in ("plaza", "city-256"):
        time_preview(project, runs)


def time_check_and_ship(project: Project, runs: int) -> tuple[Timing, Timing]:
    """Returns the peers of later rows: the copy of the output, and the check."""
    spec = project.town.read_text()
    edit_numbers = itertools.count()

    def edit_town() -> None:
        project.town.write_text(f"{spec}\n[properties]\nn = {next(edit_numbers)}")

    jobs = [
        project.cold_ship(),
        project.copy_of_output(),
        Job(project.forge("check")),
        Job(project.forge("ship")),
        Job(project.forge("ship"), prepare=edit_town),
    ]
    cold, copy, check, unchanged, edited = measure_in_turn(jobs, runs)
    project.town.write_text(spec)
    print_row(project.name, "`cp -r out`", copy, copy)
    print_row(project.name, "`check`", check, copy)
    print_row(project.name, "`ship`, cold", cold, copy)
    print_row(project.name, "`ship`, nothing changed", unchanged, copy)
    print_row(project.name, "`ship`, one town edited", edited, copy)
    return copy, check


def compare_atlases(project: Project) -> None:
    atlases = sorted((project.root / "copy" / "maps").glob("*.png"))
    if project.name == "world":
        # optipng is too slow for all of them.
        atlases = atlases[::7]
    ours = total_size(*atlases)
    subprocess.run(command("optipng", "-quiet", "-o2", *atlases), check=True)
    theirs = total_size(*atlases)
    print_size_row(project.name, "atlases, beside `optipng -o2`", ours, theirs)


def time_seasons(project: Project, runs: int) -> None:
    """Times a copy of the project that has seasons, in turn with the project."""
    root = project.root.with_name(f"{project.name}-seasons")
    outputs = shutil.ignore_patterns("out", ".forge", "copy", "preview")
    shutil.copytree(project.root, root, ignore=outputs)
    settings = root / "forge.toml"
    settings.write_text(f"seasons = {json.dumps(SEASONS)}\n{settings.read_text()}")
    seasonal = Project(
        project.name, root, root / project.town.relative_to(project.root)
    )
    jobs = [project.cold_ship(), seasonal.cold_ship()]
    plain, with_seasons = measure_in_turn(jobs, runs)
    work = "`ship`, cold, with four seasons; the peer has none"
    print_row(project.name, work, with_seasons, plain)


def time_many_errors(project: Project, runs: int, check: Timing) -> None:
    spec = project.town.read_text()
    project.town.write_text(spec.replace('to = "room"', 'to = "nowhere"', 5000))
    timing = measure(Job(project.forge("check"), status=1), runs)
    project.town.write_text(spec)
    work = "`check` with 5,000 errors; the peer is `check`"
    print_row(project.name, work, timing, check)


def time_play(project: Project, check: Timing) -> None:
    play = command("node", BENCH / "play.js", FORGE, project.root, project.town)
    times = json.loads(subprocess.check_output(play))
    labels = {"start": "start", "save": "save to page", "frame": "a frame at night"}
    for key, label in labels.items():
        work = f"`play`, {label}; the peer is `check`"
        ms = times[key]
        print(f"| {project.name} | {work} | {ms:.0f} | {ms / check.ms:.2f} | |")


def time_exports(project: Project, runs: int) -> None:
    """Leaves the export for Tiled in the output."""
    settings_file = project.root / "forge.toml"
    settings = settings_file.read_text()
    for export in ("godot", "tiled"):
        settings_file.write_text(f'exports = ["{export}"]\n{settings}')
        jobs = [project.cold_ship(), project.copy_of_output()]
        ship, copy = measure_in_turn(jobs, runs)
        work = f"`ship`, cold, with `{export}`; beside its own copy"
        print_row(project.name, work, ship, copy)


def time_preview(project: Project, runs: int) -> None:
    """The peer draws the export for Tiled, which must be in the output."""
    town = project.town.stem
    tmx = project.root / "out" / "tiled" / f"{town}.tmx"
    their_picture = project.root / "tiled.png"
    our_picture = project.root / "preview" / f"{town}.png"
    options = ["--no-smoothing", "--hide-layer", "warps", "--hide-layer", "markers"]
    rasterize = Job(
        command("tmxrasterizer", *options, tmx, their_picture),
        prepare=lambda: their_picture.unlink(missing_ok=True),
    )
    preview = Job(
        project.forge("town", town, "--scale", "1"),
        prepare=lambda: project.set_aside("preview"),
    )
    if project.name == "plaza":
        # Its runs are so short that it takes many for a steady median.
        runs *= 20
    peer, ours = measure_in_turn([rasterize, preview], runs)
    print_row(project.name, "`tmxrasterizer`, once", peer, peer)
    print_row(project.name, "`town --scale 1`, day and night", ours, peer)
    print_size_row(
        project.name,
        "the day picture, beside Tiled's",
        total_size(our_picture),
        total_size(their_picture),
    )


def time_pictures(root: Path, runs: int) -> None:
    subprocess.run(script("make_pictures.py", root), check=True)
    for side, kind in itertools.product((4096, 8192), ("rgba", "indexed")):
        name = f"{kind}-{side}"
        picture = root / f"flat_{side}x{side}_{kind}.png"
        baseline = script("baseline_atlas.py", picture, root / "peer", "--flip")
        atlas = command(FORGE, "atlas", picture, "-o", root / name, "--flips")
        rows = [Row(name, "`atlas --flips`", Job(atlas))]
        if kind == "rgba":
            lint = command(FORGE, "lint", picture, "--palette", root / "palette.hex")
            rows.append(Row(name, "`lint`", Job(lint)))
        time_beside(Row(name, "Pillow and numpy", Job(baseline)), rows, runs)


def time_tiled(root: Path, runs: int, seed: str) -> None:
    subprocess.run(script("make_tiled.py", root, "--seed", seed), check=True)
    parse = Job(command(sys.executable, "-c", PARSE_WITH_PYTMX, root))
    check = Row("tiled", "`check`", Job(command(FORGE, "-C", root, "check")))
    time_beside(Row("tiled", "`pytmx` parses", parse), [check], runs)


def time_proofs(root: Path, runs: int, seed: str, rows: list[Row]) -> None:
    """The peer is `check` on the world, which has no story."""
    world = make_project("world", root / "world", seed)
    peer = Row("world", "`check`, the peer of the next rows", Job(world.forge("check")))
    time_beside(peer, rows, runs)


def story_rows(root: Path) -> list[Row]:
    rows = []
    for chapters in (8, 80):
        name = f"story-{chapters}"
        sound = root / name
        flawed = root / f"{name}-flawed"
        for args in ([sound], [flawed, "--flaw"]):
            make_story = script("make_story.py", *args, "--chapters", chapters)
            subprocess.run(make_story, check=True)
        refusal = Job(command(FORGE, "-C", flawed, "check"), status=1)
        rows += [
            Row(name, "`check`", Job(command(FORGE, "-C", sound, "check"))),
            Row(name, "`check`, which finds a trap", refusal),
            Row(name, "`route`", Job(command(FORGE, "-C", sound, "route"))),
        ]
    return rows


def lock_rows(root: Path) -> list[Row]:
    rows = []
    for shape, count in LOCKS.items():
        subprocess.run(script("make_locks.py", root / shape, shape, count), check=True)
        check = Job(command(FORGE, "-C", root / shape, "check"))
        rows.append(Row(f"{shape}-{count}", "`check`", check))
    return rows


def write_limit_case(root: Path, files: dict[str, list[tuple[str, int]]]) -> None:
    """Writes a project of tests/limits.toml, over its town of one cell."""
    usual = {
        "forge.toml": [("external = ['x']", 1)],
        "towns/a.toml": [("size = [1, 1]\narrival = [0, 0]", 1)],
    }
    for name, parts in (usual | files).items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(text * times for text, times in parts))


def time_limits(root: Path, runs: int) -> None:
    """The slowest refusal, and the one that takes most memory."""
    cases = tomllib.loads((CHECKOUT / "tests" / "limits.toml").read_text())
    timings = []
    for name, case in cases.items():
        write_limit_case(root / name, case["files"])
        ship = Job(command(FORGE, "-C", root / name, "ship"), status=1)
        timings.append(measure(ship, runs))
    ms = max(timing.ms for timing in timings)
    mib = max(timing.mib for timing in timings)
    print(f"| limits | the worst refusal | {ms:.0f} | | {mib:.0f} |")


def run_benchmark(name: str, root: Path, runs: int, seed: str) -> None:
    if name == "pictures":
        time_pictures(root, runs)
    elif name == "tiled":
        time_tiled(root, runs, seed)
    elif name == "story":
        time_proofs(root, runs, seed, story_rows(root))
    elif name == "locks":
        time_proofs(root, runs, seed, lock_rows(root))
    elif name == "limits":
        time_limits(root, runs)
    elif name == "city-4096":
        time_project(make_project(name, root, seed), runs=1)
    else:
        time_project(make_project(name, root, seed), runs)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", default="1")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=BENCHMARKS)
    args = parser.parse_args()

    # So that tmxrasterizer needs no screen, and is quiet.
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_LOGGING_RULES"] = "*=false"
    build = ["cargo", "build", "--release", "--quiet", "--bins", "--example", "library"]
    subprocess.run(build, cwd=CHECKOUT, check=True)

    print("| project | work | ms | times the peer | peak MiB |")
    print("| --- | --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only:
            run_benchmark(name, Path(scratch) / name, args.runs, args.seed)


if __name__ == "__main__":
    main()
