"""Write a project of linked maps as Tiled saves them: python3 make_tiled.py OUT_DIR [--maps N] [--seed N]"""

import argparse
import base64
import random
import struct
import zlib
from pathlib import Path

SETTINGS = 'start = "m0#1,1"\n\n[tiled]\nmaps = ["maps/*.tmx"]\nsolid = ["layer:Collision", "object:wall"]\n'
TILESET = """<tileset name="set" tilewidth="16" tileheight="16" tilecount="256" columns="16">
 <image source="set.png" width="256" height="256"/>
</tileset>
"""


def layer(name: str, width: int, tiles: list[int], packed: bool) -> str:
    if packed:
        text = base64.b64encode(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles))).decode()
        data = f'<data encoding="base64" compression="zlib">{text}</data>'
    else:
        data = f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
    return f' <layer name="{name}" width="{width}" height="{len(tiles) // width}">{data}</layer>'


def drawn_map(number: int, count: int, dice: random.Random) -> str:
    """The top two rows stay open, and the first holds a warp to each neighbour."""
    width, height = dice.randint(15, 60), dice.randint(15, 60)
    lines = [
        f'<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">',
        ' <tileset firstgid="1" source="set.tsx"/>',
    ]
    for name, share in [("Ground", 1.0), ("Things", 0.3), ("Above", 0.1), ("Collision", 0.25)]:
        tiles = [dice.randint(1, 256) if cell >= 2 * width and dice.random() < share else 0 for cell in range(width * height)]
        lines.append(layer(name, width, tiles, number % 2 == 0))
    lines.append(' <objectgroup name="Events">')
    for column, other in enumerate([number - 1, number + 1, dice.randrange(count)], 1):
        values = {"map": f"m{other % count}", "land_x": 1, "land_y": 1}
        properties = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
        lines.append(f'  <object id="{column}" x="{column * 32}" y="0" width="16" height="16"><properties>{properties}</properties></object>')
    for wall in range(4, 14):
        x, y = dice.randrange(width) * 16, dice.randrange(2, height) * 16
        lines.append(f'  <object id="{wall}" type="wall" x="{x}" y="{y}" width="48" height="32"/>')
    return "\n".join([*lines, " </objectgroup>", "</map>", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--maps", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    (args.out / "maps").mkdir(parents=True)
    (args.out / "forge.toml").write_text(SETTINGS)
    (args.out / "maps" / "set.tsx").write_text(TILESET)
    dice = random.Random(args.seed)
    for number in range(args.maps):
        (args.out / "maps" / f"m{number}.tmx").write_text(drawn_map(number, args.maps, dice))


if __name__ == "__main__":
    main()
