"""The lessons. Each module here is one: it defines LESSON, and is found without being listed."""

from importlib import import_module
from pkgutil import iter_modules

from commlab.ui.lessons.lesson import Lesson


def all_lessons() -> dict[str, Lesson]:
    """In teaching order, by the names that links use."""
    found = {each.name: import_module(f"{__name__}.{each.name}").LESSON for each in iter_modules(__path__)}
    return dict(sorted(found.items(), key=lambda item: item[1].number))
