#!/usr/bin/env python3
"""Write a game with a story to time: chapters of a town, a dungeon and side quests.

make_story.py DIR [--chapters N] [--flaw]

Every order of play can finish it. With --flaw, the last dungeon has more doors than
its small keys are sure to open.
"""

import argparse
import json
import random
from pathlib import Path

from project_files import Files, table_list, write_files

QUESTS_PER_TOWN = 10
DOORS_PER_DUNGEON = 6


def entry(**keys: object) -> str:
    """The inside of an inline table."""
    return ", ".join(f"{key} = {json.dumps(value)}" for key, value in keys.items())


def thing(name: str, x: int, y: int, **keys: object) -> str:
    return entry(id=name, kind="thing", at=[x, y], solid=True, **keys)


def spec(rows: list[str], things: list[str], warps: list[str]) -> str:
    plan = "\n".join(rows)
    return (
        f'arrival = [1, 1]\nplan = """\n{plan}\n"""\n'
        + table_list("entities", things)
        + table_list("warps", warps)
    )


def quest(chapter: int, number: int, rng: random.Random) -> list[str]:
    """An errand that opens a yard with a gem.

    Its parcel is handed out from some chapter on, so many quests are open at once.
    """
    x = 2 + 2 * number
    parcel = f"parcel-{chapter}-{number}"
    thanked = f"thanked-{chapter}-{number}"
    opens_in = rng.randint(0, chapter)
    needs = f"beaten-{opens_in - 1}" if opens_in > 0 else "not won"
    return [
        thing(f"sender-{number}", x, 0, gives=parcel, needs=needs),
        thing(f"client-{number}", x + 1, 0, takes=parcel, sets=thanked),
        thing(f"gate-{number}", x, 3, when=f"not {thanked}"),
        thing(f"yard-{number}", x, 5, gives="gem"),
    ]


def town(chapter: int, chapters: int, rng: random.Random) -> str:
    """A street with yards below it. The way on needs the dungeon to be beaten."""
    width = 2 * QUESTS_PER_TOWN + 8
    yards = "--" + ".-" * QUESTS_PER_TOWN
    rows = ["." * width] * 3 + [f"{yards}ww----"] * 2 + [f"{yards}..----"]
    things = [thing("hoard", len(yards), 5, gives="gem")]
    for number in range(QUESTS_PER_TOWN):
        things += quest(chapter, number, rng)

    beaten = f"beaten-{chapter}"
    warps = [entry(at=[width - 3, 0], to=f"dungeon-{chapter}")]
    if chapter > 0:
        warps.append(entry(at=[0, 0], to=f"town-{chapter - 1}"))
    if chapter + 1 < chapters:
        warps.append(entry(at=[width - 1, 1], to=f"town-{chapter + 1}", needs=beaten))
    else:
        needs = f"{beaten} and gem >= {chapters * QUESTS_PER_TOWN // 2}"
        things.append(thing("throne", width - 1, 1, needs=needs, sets="won"))
    return spec(rows, things, warps)


def dungeon(chapter: int, has_flaw: bool, teaches_swimming: bool) -> str:
    """A hall of locked cells. The last holds a lever, and the others a key each."""
    width = 2 * DOORS_PER_DUNGEON + 8
    rows = ["." * width] * 3 + ["--" + ".-" * DOORS_PER_DUNGEON + "-.-.--"] * 4
    small = f"small-{chapter}"
    lever = f"lever-{chapter}"
    things = [thing("first", 3, 0, gives=[small, small])]
    for number in range(DOORS_PER_DUNGEON):
        x = 2 + 2 * number
        if number == DOORS_PER_DUNGEON - 1:
            prize = {"toggles": lever}
        elif has_flaw and number < 2:
            prize = {}
        else:
            prize = {"gives": small}
        things.append(thing(f"door-{number}", x, 3, lock=small))
        things.append(thing(f"cell-{number}", x, 6, **prize))

    red = 2 * DOORS_PER_DUNGEON + 3
    blue = red + 2
    boss = {"needs": f"map-{chapter}", "sets": f"beaten-{chapter}"}
    if teaches_swimming:
        boss["gives"] = "swim"
    things += [
        thing("red", red, 3, when=lever),
        thing("map", red, 6, gives=f"map-{chapter}"),
        thing("blue", blue, 3, when=f"not {lever}"),
        thing("boss", blue, 6, **boss),
    ]
    return spec(rows, things, warps=[entry(at=[0, 0], to=f"town-{chapter}")])


def settings(chapters: int) -> str:
    flags = "won = false\n"
    keys = 'gem = {}\nswim = { opens = ["water"] }\n'
    for chapter in range(chapters):
        flags += f"beaten-{chapter} = false\nlever-{chapter} = false\n"
        keys += f"small-{chapter} = {{ spent = true }}\nmap-{chapter} = {{}}\n"
        for number in range(QUESTS_PER_TOWN):
            flags += f"thanked-{chapter}-{number} = false\n"
            keys += f"parcel-{chapter}-{number} = {{}}\n"
    return f'start = "town-0"\ngoal = "won"\n[flags]\n{flags}[keys]\n{keys}'


def game(rng: random.Random, chapters: int, has_flaw: bool) -> Files:
    files = {"forge.toml": settings(chapters)}
    for chapter in range(chapters):
        files[f"towns/town-{chapter}.toml"] = town(chapter, chapters, rng)
        files[f"towns/dungeon-{chapter}.toml"] = dungeon(
            chapter,
            has_flaw=has_flaw and chapter == chapters - 1,
            teaches_swimming=chapter == chapters // 2,
        )
    return files


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("dir", type=Path)
    parser.add_argument("--chapters", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--flaw", action="store_true")
    args = parser.parse_args()
    write_files(args.dir, game(random.Random(args.seed), args.chapters, args.flaw))


if __name__ == "__main__":
    main()
