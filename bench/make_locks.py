#!/usr/bin/env python3
"""Write a sound forge project whose keys or ways indoors are hard on the proof.

make_locks.py DIR SHAPE COUNT
"""

import argparse
import json
import math
from pathlib import Path

from project_files import Files, table_list, write_files

ROOM = "size = [8, 6]\n"


def key_table(places: dict[str, str]) -> str:
    return "[keys]\n" + "".join(f'{key} = "{at}"\n' for key, at in places.items())


def plots(count: int) -> list[tuple[int, int]]:
    """The top left cells of some houses, in a square."""
    columns = math.isqrt(count) + 1
    return [(1 + 4 * (n % columns), 1 + 7 * (n // columns)) for n in range(count)]


def town_of_houses(doors: list[str]) -> str:
    """Each of `doors` is the keys that say where a house leads."""
    columns = math.isqrt(len(doors)) + 1
    houses = []
    for n, (x, y) in enumerate(plots(len(doors))):
        houses.append(f'id = "b{n}", at = [{x}, {y}], width = 3, {doors[n]}')
    size = f"size = [{4 * columns + 2}, {7 * columns + 2}]\n"
    return f"{size}arrival = [0, 0]\n" + table_list("buildings", houses)


def keys_open(count: int) -> Files:
    """One town. The key of each house lies in the street."""
    keys = {f"k{n}": f"a#{x},{y + 5}" for n, (x, y) in enumerate(plots(count))}
    return {
        "forge.toml": key_table(keys),
        "towns/a.toml": town_of_houses([f'to = "r", lock = "{key}"' for key in keys]),
        "interiors/r.toml": ROOM,
    }


def keys_houses(count: int) -> Files:
    """One town, whose houses share a room. The key of each lies in the one before."""
    keys = {f"k{n}": f"r:h{n - 1}#1,2" for n in range(1, count)}
    doors = ['to = "r:h0"']
    doors += [f'to = "r:h{n}", lock = "k{n}"' for n in range(1, count)]
    instances = json.dumps([f"h{n}" for n in range(count)])
    return {
        "forge.toml": key_table(keys),
        "towns/a.toml": town_of_houses(doors),
        "interiors/r.toml": f"{ROOM}instances = {instances}\n",
    }


def dungeons(count: int) -> Files:
    """A hub. In each dungeon a walker passes its key, jumps, and unlocks the way out."""
    keys = {f"k{n}": f"d{n}#0,2" for n in range(count)}
    ways_in = [f'at = [{2 * n + 1}, 2], to = "d{n}"' for n in range(count)]
    hub = f"size = [{2 * count + 1}, 3]\narrival = [0, 0]\n"
    files = {
        "forge.toml": 'start = "hub"\n' + key_table(keys),
        "towns/hub.toml": hub + table_list("warps", ways_in),
    }
    shaft = 'arrival = [0, 1]\nplan = """\n.\n.\n.\nv\n.\n.\n"""\n'
    for n in range(count):
        warps = ['at = [0, 0], to = "hub"', f'at = [0, 5], to = "hub", lock = "k{n}"']
        files[f"towns/d{n}.toml"] = shaft + table_list("warps", warps)
    return files


def vaults(count: int) -> Files:
    """A hub that holds every key. Each vault is locked from both sides."""
    keys = {f"k{n}": f"hub#{2 * n + 1},0" for n in range(count)}
    doors = [f'at = [{2 * n + 1}, 3], to = "v{n}", lock = "k{n}"' for n in range(count)]
    hub = f"size = [{2 * count + 1}, 4]\narrival = [0, 1]\n"
    files = {
        "forge.toml": key_table(keys),
        "towns/hub.toml": hub + table_list("warps", doors),
    }
    for n in range(count):
        mat = f'rect = [3, 5, 2, 1], to = "leave", lock = "k{n}"'
        files[f"interiors/v{n}.toml"] = ROOM + table_list("warps", [mat])
    return files


def chain2(count: int) -> Files:
    """Towns in a row, with a red and a blue gate between each two.

    A gate is locked from both sides, and its key lies in the town before it.
    """
    keys = {}
    files = {}
    for n in range(count):
        gates = []
        for color, y in (("r", 0), ("b", 2)):
            if n + 1 < count:
                keys[f"{color}{n}"] = f"t{n}#2,{y}"
                gates.append(f'at = [4, {y}], to = "t{n + 1}", lock = "{color}{n}"')
            if n > 0:
                back = f'to = "t{n - 1}#3,1", lock = "{color}{n - 1}"'
                gates.append(f"at = [0, {y}], {back}")
        town = "size = [5, 3]\narrival = [1, 1]\n"
        files[f"towns/t{n}.toml"] = town + table_list("warps", gates)
    files["forge.toml"] = 'start = "t0"\n' + key_table(keys)
    return files


def forks_end(count: int) -> Files:
    """At each fork a walker drops left or right, to one of two keys.

    The last town has a door for every key, and the game ends there.
    """
    keys = {}
    doors = []
    files = {"interiors/r.toml": ROOM}
    fork = 'arrival = [1, 0]\nplan = """\n...\nvwv\n.w.\n.w.\n"""\n'
    for n in range(count):
        ways_on = []
        for key, offset in ((f"l{n}", 0), (f"r{n}", 2)):
            keys[key] = f"t{n}#{offset},2"
            ways_on.append(f'at = [{offset}, 3], to = "t{n + 1}"')
            doors.append(f'at = [{2 * n + 1}, {offset}], to = "r", lock = "{key}"')
        files[f"towns/t{n}.toml"] = fork + table_list("warps", ways_on)
    doors.append('at = [0, 0], to = "credits"')
    last = f"size = [{2 * count + 2}, 3]\narrival = [0, 1]\n"
    files[f"towns/t{count}.toml"] = last + table_list("warps", doors)
    files["forge.toml"] = 'external = ["credits"]\nstart = "t0"\n' + key_table(keys)
    return files


def subway(count: int) -> Files:
    """Towns in a row, each with a station. Warps join the stations in a line."""
    files = {"forge.toml": 'start = "t0"\n'}
    for n in range(count):
        station = f'id = "h", at = [1, 0], width = 3, to = "s{n}"'
        town = "size = [6, 6]\narrival = [0, 5]\n" + table_list("buildings", [station])
        trains = []
        if n + 1 < count:
            trains.append(f'at = [6, 2], to = "s{n + 1}"')
        if n > 0:
            town += f'edges = {{ west = {{ to = "t{n - 1}" }} }}\n'
            trains.append(f'at = [1, 2], to = "s{n - 1}"')
        files[f"towns/t{n}.toml"] = town
        files[f"interiors/s{n}.toml"] = ROOM + table_list("warps", trains)
    return files


SHAPES = {
    shape.__name__: shape
    for shape in (chain2, vaults, keys_open, keys_houses, dungeons, subway, forks_end)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("dir", type=Path)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("count", type=int)
    args = parser.parse_args()
    write_files(args.dir, SHAPES[args.shape](args.count))


if __name__ == "__main__":
    main()
