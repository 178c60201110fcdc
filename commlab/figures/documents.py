"""The templates of one-file pages. They escape all that they are given."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def templates(*more_folders: str) -> Environment:
    folders = [str(Path(__file__).parent / "templates"), *more_folders]
    return Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
