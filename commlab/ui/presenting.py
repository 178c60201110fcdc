"""Presenting mode: large type, thick lines, and controls folded away."""

import streamlit as st


def is_presenting() -> bool:
    return bool(st.session_state.get("presenting"))


def set_presenting(on: bool) -> None:
    st.session_state["presenting"] = on
