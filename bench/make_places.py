"""Writes a project of one town that has every form of building and land, in plots of 16 by 20 cells.

usage: make_places.py FOLDER PLOTS_A_SIDE SEED
"""

import random
import sys
from pathlib import Path

PLOT_WIDTH = 16
PLOT_HEIGHT = 20

FORMS = [
    'roof_shape = "front-gable", wall = "timber"',
    'roof_shape = "gambrel", wall = "barn", roof = "slate"',
    'roof_shape = "flat", wall = "adobe", stair = "east"',
    'roof_shape = "battlement", wall = "ashlar"',
    'roof = "thatch", wall = "log"',
    'tower = "cone"',
    'tower = "keep"',
]


def plot(name: str, x: int, y: int, dice: random.Random) -> str:
    """A building on a road, and south of that a hill or a pond with a beach or a bridge."""
    width = dice.randint(3, 9)
    storeys = dice.randint(1, 3)
    building = (
        f'id = "{name}", door_at = [7, 10], width = {width}, storeys = {storeys}, to = "inside", '
        + dice.choice(FORMS)
    )
    span = dice.randint(3, 9)
    hill = f"{{ height = 1, ellipse = [2, 14, {span + 2}, 4] }}"
    sand = f'{{ terrain = "sand", rect = [1, 14, {span + 2}, 5] }}'
    pond = f'{{ terrain = "water", rect = [2, 15, {span}, 3] }}'
    lake = f'{{ terrain = "water", rect = [2, 14, {span}, 5] }}'
    bridge = f'{{ terrain = "stone-bridge", rect = [1, 15, {span + 2}, 2] }}'
    land = dice.choice([hill, f"{sand}, {pond}", f"{lake}, {bridge}"])
    road = f'{{ terrain = "path", rect = [0, 11, {PLOT_WIDTH}, 2] }}'
    return f"[[groups]]\nat = [{x}, {y}]\nbuildings = [{{ {building} }}]\nareas = [{road}, {land}]\n"


def write_project(folder: Path, plots: int, seed: int) -> None:
    dice = random.Random(seed)
    town = [
        f"size = [{plots * PLOT_WIDTH}, {plots * PLOT_HEIGHT}]\narrival = [0, 11]\n"
    ]
    for row in range(plots):
        for column in range(plots):
            town.append(
                plot(f"b{row}-{column}", column * PLOT_WIDTH, row * PLOT_HEIGHT, dice)
            )
    (folder / "towns").mkdir(parents=True, exist_ok=True)
    (folder / "forge.toml").write_text('external = ["inside"]\n')
    (folder / "towns/places.toml").write_text("".join(town))


if __name__ == "__main__":
    write_project(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
