"""What the scripts that write a forge project share."""

from pathlib import Path

# The text of each file of a project, by its path.
Files = dict[str, str]


def table_list(name: str, entries: list[str]) -> str:
    """A TOML list of inline tables, one to a line."""
    lines = "".join(f"  {{ {entry} }},\n" for entry in entries)
    return f"{name} = [\n{lines}]\n"


def write_files(root: Path, files: Files) -> None:
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
