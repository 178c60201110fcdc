"""The Benchmark page's controls."""

from dataclasses import replace
from functools import cache
from typing import Any

import streamlit as st

from commlab.analysis import sweep_plan as plans
from commlab.analysis.sweep_presets import presets, usual_methods
from commlab.errors import CommlabError
from commlab.generators import GENERATORS, generate
from commlab.generators.record import Generator, Span
from commlab.methods import all_methods, method_record, why_not
from commlab.parameters import Parameter
from commlab.text import counted
from commlab.ui import forms, links
from commlab.ui.widgets import plain

_STARTED = "started_sweep"
_OPENING_GENERATOR = "planted"


class _MethodList(Parameter):
    """The methods as a link carries them."""

    def check(self, value: Any) -> list[str]:
        return list(dict.fromkeys(plans.method_text(*plans.method_call(each)) for each in value.split()))


def show_form() -> plans.Sweep | None:
    """The sweep to show: the last one started or, on a first visit, the form's own if it is quick."""
    _preset_buttons()
    main, action, rare = st.container(), st.container(), st.expander("More settings")
    with main:
        titles = {key: each.title for key, each in GENERATORS.items()}
        about = "\n\n".join(f"**{each.title}.** {each.explanation}" for each in GENERATORS.values())
        record = GENERATORS[
            forms.choice("Networks", titles, "generator", default=_OPENING_GENERATOR, help=about)
        ]
        span, repeats = _span_and_repeats(record)
        methods = _methods(record)
    with rare:
        settings = _rare_settings(record, span.name)
    with action:
        try:
            values = plans.evenly_spaced(record, span)
            _run_button(plans.plan(record.key, span.name, values, methods, repeats, **settings))
        except CommlabError as error:
            st.error(plain(error), icon=":material/error:")
    return st.session_state.setdefault(_STARTED, None)


def _run_button(sweep: plans.Sweep) -> None:
    label = f"Run the sweep ({counted(sweep.runs, 'run')})"
    if st.button(label, type="primary", width="stretch", key="run_sweep"):
        st.session_state[_STARTED] = sweep
    if sweep == _opening_sweep():  # Even on a slow machine, the page opens with curves.
        st.session_state.setdefault(_STARTED, sweep)
    if st.session_state.get(_STARTED) != sweep:
        if not forms.warn_if_slow(plans.rough_seconds(sweep)):
            st.session_state.setdefault(_STARTED, sweep)
        if st.session_state.get(_STARTED) not in (None, sweep):
            st.caption("The curves are still those of the previous settings.")


def _opening_sweep() -> plans.Sweep:
    record = GENERATORS[_OPENING_GENERATOR]
    values = plans.evenly_spaced(record, record.span)
    return plans.plan(record.key, record.span.name, values, usual_methods(record.key))


def _preset_buttons() -> None:
    with st.container(gap="xxsmall"):
        st.caption("Repeat a published experiment, or set up your own below")
        with st.container(horizontal=True, gap="xsmall"):
            for title, explanation, sweep in presets().values():
                st.button(title, help=explanation, on_click=_load, args=(sweep,), width="stretch")


def _load(sweep: plans.Sweep) -> None:
    """Fill the form with a preset, and start it."""
    model, span = sweep.generator, f"{sweep.generator}.{sweep.vary}"
    settings = sweep.settings(sweep.values[0])
    st.session_state.update(
        {f"fixed.{model}.{name}": settings[name] for name in settings.keys() - {sweep.vary}}
    )
    st.session_state.update(
        {
            "generator": model,
            f"vary.{model}": sweep.vary,
            f"from.{span}": sweep.values[0],
            f"to.{span}": sweep.values[-1],
            f"steps.{span}": len(sweep.values),
            f"methods.{model}": list(sweep.methods),
            "sweep.repeats": sweep.repeats,
            "sweep.seed": sweep.seed,
            "sweep.true_k": sweep.true_k,
            _STARTED: sweep,
        }
    )


def _rare_settings(record: Generator, vary: str) -> dict[str, Any]:
    others = [replace(each, advanced=False) for each in record.parameters if each.name != vary]
    settings = forms.parameter_form(others, f"fixed.{record.key}", columns=2)
    settings |= {
        each.name: forms.field(each, f"sweep.{each.name}") for each in (plans.FIRST_SEED, plans.TRUE_K)
    }
    _add_variant(record)
    return settings


def _span_and_repeats(record: Generator) -> tuple[Span, int]:
    options = plans.variables(record)
    labels = {name: each.label for name, each in options.items()}
    vary = forms.choice("Parameter to vary", labels, f"vary.{record.key}", default=record.span.name)
    usual, key = plans.default_span(record, vary), f"{record.key}.{vary}"
    fields = {
        f"from.{key}": replace(options[vary], label="From", default=usual.start, help=""),
        f"to.{key}": replace(options[vary], label="To", default=usual.stop, help=""),
        f"steps.{key}": replace(plans.STEPS, default=usual.steps, help=""),
        "sweep.repeats": replace(plans.REPEATS, help=""),
    }
    values = []
    for column, (name, parameter) in zip(st.columns(4, gap="xsmall"), fields.items(), strict=True):
        with column:
            values.append(forms.field(parameter, name))
    return Span(vary, *values[:3]), values[3]


@cache
def _fitting_methods(generator: str) -> list[str]:
    example = generate(generator)
    return [method.key for method in all_methods() if not why_not(method, example)]


def _methods(record: Generator) -> list[str]:
    key, usual = f"methods.{record.key}", usual_methods(record.key)
    if received := links.take(_MethodList(key, "Methods", "choice", "", ""), key):
        st.session_state[key] = received
    chosen = st.session_state.setdefault(key, usual)
    options = list(dict.fromkeys([*_fitting_methods(record.key), *chosen]))
    chosen = st.multiselect(
        "Methods", options, format_func=plans.method_title, key=key, persist_state="session"
    )
    links.remember(key, None if chosen == usual else " ".join(chosen))
    return chosen


def _add_variant(record: Generator) -> None:
    def add() -> None:
        key = f"methods.{record.key}"
        st.session_state[key] = list(dict.fromkeys([*st.session_state[key], text]))

    titles = {key: method_record(key).title for key in _fitting_methods(record.key)}
    method = method_record(forms.choice("Add a method with settings of your own", titles, "variant"))
    parameters = [replace(each, advanced=False) for each in method.parameters]
    text = plans.method_text(method.key, forms.parameter_form(parameters, f"variant.{method.key}", columns=2))
    st.button("Add to the methods", on_click=add, icon=":material/add:")
