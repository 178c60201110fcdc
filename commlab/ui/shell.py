"""What surrounds every page: navigation, the tab's workspace and the top bar."""

import threading
from pathlib import Path

import streamlit as st

from commlab.errors import CommlabError
from commlab.ui import jobs, links
from commlab.ui.presenting import is_presenting
from commlab.ui.recipes import sample_study
from commlab.ui.widgets import plain
from commlab.ui.workspace import Workspace

PAGES = {
    "network": "Network",
    "communities": "Communities",
    "merge_steps": "Merge steps",
    "block_models": "Block models",
    "compare": "Compare",
    "check": "Check",
    "benchmark": "Benchmark",
    "lessons": "Lessons",
}

_script_run = threading.local()


def begin_page(page_file: str) -> Workspace:
    """The first call of every page. Streamlit skips `app.py` on a first deep link, so this runs it."""
    if not getattr(_script_run, "inside_shell", False):
        run_app(Path(page_file).parents[1])
        st.stop()
    return st.session_state["workspace"]


def run_app(root: Path) -> None:
    st.set_page_config(page_icon=root / "assets/logo.svg", layout="wide")
    pages = [
        st.Page(root / f"pages/{name}.py", title=title, default=name == "network")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    st.html(root / "assets/app.css")
    if is_presenting():
        st.html(root / "assets/presenting.css")
    jobs.begin_run()
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace(sample_study(st.query_params.get("sample", "karate")))
        links.receive(st.query_params.to_dict())
    with st.container(key="top_bar", horizontal=True):
        st.markdown(plain(st.session_state["workspace"].graph.title))
        st.button("Copy link", size="small")
    links.remembered().clear()
    _script_run.inside_shell = True
    try:
        page.run()
    except CommlabError as error:
        st.error(plain(error), icon=":material/error:")
    finally:
        _script_run.inside_shell = False
