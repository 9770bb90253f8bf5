"""Choices that last: through other pages, another language and, by the address, a reload.

Streamlit forgets a widget that is not drawn, and knows an option only by its title. So a choice is
kept in the session under its own name, and its widget merely shows it. A choice goes into the
address, so its options must never be case text.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

import streamlit as st

Option = TypeVar("Option")
Visibility = Literal["visible", "collapsed"]
Width = int | Literal["content", "stretch"]


def keep(name: str, value: object) -> None:
    """Make a choice for the visitor, as its widget does."""
    st.session_state[name] = value
    _addressed().setdefault(name, [])


def forget(name: str) -> None:
    st.session_state[name] = None


def held(name: str) -> list[str] | None:
    """The choice as the address spells it, or None if none was made."""
    value = st.session_state.get(name, _addressed().get(name))
    if isinstance(value, list | tuple):
        return list(map(str, value))
    return None if value is None else [str(value)]


def among(name: str, options: Iterable[Option]) -> list[Option]:
    """What is held, as far as it is on offer. The rest waits for the day that it is."""
    spelt = {str(option): option for option in options}
    return [spelt[each] for each in dict.fromkeys(held(name) or ()) if each in spelt]


def address() -> dict[str, list[str]]:
    return {name: each or [""] for name in _addressed() if (each := held(name)) is not None}


def buttons(
    name: str,
    label: str,
    options: Sequence[Option],
    title: Callable[[Option], str] = str,
    default: Option | None = None,
    label_visibility: Visibility = "visible",
) -> Option:
    chosen, titles = _one(name, options, default), _titles(options, title)
    widget = partial(
        st.segmented_control, label, options, format_func=titles.__getitem__, default=chosen
    )
    _draw(name, chosen, titles, "content", widget, required=True, label_visibility=label_visibility)
    return chosen


def menu(
    name: str,
    label: str,
    options: Sequence[Option],
    title: Callable[[Option], str] = str,
    default: Option | None = None,
    width: Width = 340,
) -> Option:
    chosen, titles = _one(name, options, default), _titles(options, title)
    widget = partial(st.selectbox, label, options, options.index(chosen), titles.__getitem__)
    _draw(name, chosen, titles, width, widget)
    return chosen


def pills(
    name: str,
    label: str,
    options: Sequence[Option],
    title: Callable[[Option], str],
    default: Sequence[Option] = (),
    label_visibility: Visibility = "visible",
) -> list[Option]:
    chosen = list(default) if held(name) is None else among(name, options)
    titles = _titles(options, title)
    widget = partial(
        st.pills, label, options, selection_mode="multi", format_func=titles.__getitem__
    )
    _draw(
        name, chosen, titles, "content", widget, default=chosen, label_visibility=label_visibility
    )
    return chosen


def several(
    name: str,
    label: str,
    options: Sequence[Option],
    title: Callable[[Option], str],
    placeholder: str,
    label_visibility: Visibility = "visible",
    width: Width = 340,
) -> list[Option]:
    chosen, titles = among(name, options), _titles(options, title)
    widget = partial(
        st.multiselect, label, options, chosen, titles.__getitem__, placeholder=placeholder
    )
    _draw(name, chosen, titles, width, widget, label_visibility=label_visibility)
    return chosen


def switch(name: str, label: str) -> bool:
    chosen = bool(among(name, [True]))
    _draw(name, chosen, None, "content", partial(st.toggle, label, chosen))
    return chosen


def ends(name: str, count: int) -> tuple[int, int] | None:
    """The first and the last of a run of numbers from 1 to `count`."""
    found = among(name, range(1, count + 1))
    return (min(found), max(found)) if found else None


def slider(name: str, label: str, count: int, default: tuple[int, int]) -> tuple[int, int]:
    chosen = ends(name, count) or default
    _draw(name, chosen, count, "stretch", partial(st.slider, label, 1, count, chosen))
    return chosen


def _one(name: str, options: Sequence[Option], default: Option | None) -> Option:
    return next(iter(among(name, options)), options[0] if default is None else default)


def _titles(options: Sequence[Option], title: Callable[[Option], str]) -> dict[Option, str]:
    """As of this run: Streamlit asks for them again later, when the language may be another."""
    return {option: title(option) for option in options}


def _draw(
    name: str,
    chosen: object,
    titles: object,
    width: Width,
    widget: Callable[..., object],
    **settings: Any,
) -> None:
    """The widget is made anew when what the browser holds for it would no longer be right."""
    drawn = st.session_state.setdefault("drawn_choices", {})
    number, earlier_titles = drawn.get(name, (0, titles))
    number += earlier_titles != titles or st.session_state.get(f"{name}-{number}", chosen) != chosen
    drawn[name], key = (number, titles), f"{name}-{number}"
    with st.container(key=name, width=width):
        widget(key=key, on_change=_take, args=(name, key), **settings)


def _take(name: str, key: str) -> None:
    if (value := st.session_state.get(key)) is not None:
        keep(name, value)


def _addressed() -> dict[str, list[str]]:
    """The choices that the address shows, with what it gave for them as the visit began."""
    if "addressed" not in st.session_state:
        st.session_state["addressed"] = {n: st.query_params.get_all(n) for n in st.query_params}
    return st.session_state["addressed"]
