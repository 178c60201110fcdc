"""The `commlab` command."""

import os
import sys
from importlib import import_module

from commlab.errors import CommlabError

SUBCOMMANDS = ("detect", "sweep")


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    name = arguments[0] if arguments and arguments[0] in SUBCOMMANDS else None
    try:
        import_module(f"commlab.cli.{name or 'serve'}").main(arguments[1:] if name else arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CommlabError, OSError) as error:
        print(f"commlab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
