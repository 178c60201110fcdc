"""The templates of one-file pages and of tables. They escape all that they are given."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined


@cache  # An environment keeps the templates that it has compiled.
def templates(*more_folders: str) -> Environment:
    folders = [str(Path(__file__).parent / "templates"), *more_folders]
    return Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
