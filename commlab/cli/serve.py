"""`commlab [FILE]`: opens the app."""

import argparse
import ipaddress
import os
import socket
import threading
from importlib import import_module
from pathlib import Path

from commlab.errors import CommlabError

_EPILOG = """other commands:
  commlab detect FILE   find communities, and write them as CSV
  commlab sweep         run a benchmark sweep, and write it as CSV
Each has its own --help."""


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "commlab",
        description="Open the lab for community detection in your browser.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a network or project to open")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free one from 8501")
    parser.add_argument(
        "--host", default="localhost", metavar="H", help="default: this computer only; 0.0.0.0 serves a class"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser window")
    options = parser.parse_args(arguments)
    if options.port is not None and not 0 < options.port < 65536:
        parser.error("--port must be from 1 to 65535")
    if options.file:
        if not options.file.is_file():
            raise CommlabError(
                f"There is no file {str(options.file)!r}. See `commlab --help` for the commands."
            )
        os.environ["COMMLAB_OPEN"] = str(options.file.resolve())

    flags = _host_flags(options.host)
    if options.no_browser:
        flags.append("--server.headless=true")
    if options.port:
        flags.append(f"--server.port={options.port}")

    from streamlit.web import cli

    threading.Thread(target=import_module, args=("commlab.ui",), daemon=True).start()
    cli.main(["run", str(_app_script()), *flags], prog_name="commlab")


def _app_script() -> Path:
    """A wheel holds the app inside the package; a checkout, beside it."""
    package = Path(__file__).parents[1]
    packaged = package / "app" / "app.py"
    return packaged if packaged.is_file() else package.parent / "app.py"


def _host_flags(host: str) -> list[str]:
    if host == "localhost":
        return []
    try:
        address = ipaddress.ip_address(socket.getaddrinfo(host, None)[0][4][0])
    except OSError as error:
        raise CommlabError(f"{host!r} is not an address of this computer. Try --host 0.0.0.0.") from error
    shown = socket.gethostname() if address.is_unspecified else host
    # Others reach this computer by names that it cannot know.
    allowed = [host, "localhost"] if address.is_loopback else ["*"]
    return [
        f"--server.address={host}",
        f"--browser.serverAddress={shown}",
        *(f"--server.allowedHosts={name}" for name in allowed),
    ]
