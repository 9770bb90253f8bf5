"""SBENER's lexicon: the words it matched, its gate, and the map of its vectors."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import ArrayLike

from legal_ner_core.explanation import Floats, LexiconUse
from legal_ner_core.text.normalize import normalize
from legal_ner_core.web import plots
from legal_ner_core.web.inspection.chart import show_chart
from legal_ner_core.web.inspection.projection import name_places, t_sne
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import BLUE, GREY, VERMILION
from legal_ner_core.web.plots import axis, plain
from legal_ner_core.web.wording import say

FREQUENT_WORDS = 300
NEIGHBOURS = 10
_MAP = np.array([plots.WIDEST - 40, 600])  # The least pixels in which points and names are drawn.
_STYLES = {  # The colour, the symbol and the size of the name.
    "frequent_words": (GREY, "circle", 11),
    "neighbour_words": (BLUE, "square", 13),
    "sentence_words": (VERMILION, "diamond", 14),
}


def show(stretch: Stretch) -> None:
    lexicon = stretch.explanation.lexicon
    assert lexicon
    _matches(stretch, lexicon)
    if lexicon.gate:
        _gate(stretch.model, lexicon.gate)
    if len(lexicon.vocabulary) > 2:
        at_entities = [
            word for e in stretch.explanation.entities for word in lexicon.words[e.start]
        ]
        suggested = (at_entities or lexicon.vocabulary)[0]
        _map(stretch.model, lexicon, _neighbours(stretch.model, lexicon, suggested))


def _words_in(lexicon: LexiconUse, stretch: Stretch) -> list[str]:
    return list(dict.fromkeys(word for at in stretch.offsets for word in lexicon.words[at]))


def _matches(stretch: Stretch, lexicon: LexiconUse) -> None:
    if not (words := _words_in(lexicon, stretch)):
        st.info(say("no_words"))
        return
    weights = np.zeros((len(words), len(stretch.offsets)))
    covered = np.zeros(weights.shape, bool)
    for slot, offset in enumerate(stretch.offsets):
        for word, weight in zip(lexicon.words[offset], lexicon.weights[offset], strict=False):
            weights[words.index(word), slot] += weight  # 哈哈 covers the middle of 哈哈哈 twice.
            covered[words.index(word), slot] = True
    values = np.where(covered, weights, np.nan)
    drawn = plots.heat_map(values, axis(words), axis(stretch.characters), top=1, joiner="·")
    drawn.update_traces(xgap=1, ygap=1).update_yaxes(showgrid=True)
    show_chart("lexicon_matches", drawn, stretch.numbers(words=words, word_by_character=values))


def _gate(model: str, gate: tuple[float, float]) -> None:
    bars = go.Bar(
        x=gate,
        y=[say("gate_plain"), say("gate_fused")],
        orientation="h",
        marker_color=[GREY, BLUE],
        texttemplate="%{x:.3f}",
        hovertemplate="%{y}<br>%{x:.3f}<extra></extra>",
    )
    drawn = plots.figure(bars, height=150, xaxis={"range": [0, 1]}, yaxis={"autorange": "reversed"})
    show_chart("lexicon_gate", drawn, {"model": model, "t1": gate[0], "t2": gate[1]})


def _neighbours(model: str, lexicon: LexiconUse, suggested: str) -> list[str]:
    """Show the searched word's nearest neighbours, and return it with them."""
    typed = st.text_input(
        say("search_word"), placeholder=suggested, key="word", width=340, persist_state="session"
    )
    word = normalize(typed).text or suggested
    if word not in lexicon.vocabulary:
        st.info(say("unknown_word"))
        return []
    unit = lexicon.vectors / np.linalg.norm(lexicon.vectors, axis=1, keepdims=True)
    similarity = unit @ unit[lexicon.vocabulary.index(word)]
    nearest = np.argsort(-similarity)[1 : NEIGHBOURS + 1]
    words = [lexicon.vocabulary[row] for row in nearest]
    bars = go.Bar(
        y=similarity[nearest],
        marker_color=BLUE,
        texttemplate="%{y:.2f}",
        hovertemplate=f"{plain(word)} · %{{x}}<br>%{{y:.3f}}<extra></extra>",
    )
    title = say("neighbours_of", word=plain(word))
    drawn = plots.figure(bars, height=230, xaxis=axis(words, title))
    numbers = {"model": model, "word": word, "neighbours": words, "cosine": similarity[nearest]}
    show_chart("lexicon_neighbours", drawn, numbers)
    return [word, *words]


def _map(model: str, lexicon: LexiconUse, neighbours: list[str]) -> None:
    matched = {word for words in lexicon.words for word in words}
    rows = [
        row
        for row, word in enumerate(lexicon.vocabulary)
        if row < FREQUENT_WORDS or word in matched or word in neighbours
    ]
    words = [lexicon.vocabulary[row] for row in rows]
    kinds = [
        "sentence_words"
        if word in matched
        else "neighbour_words"
        if word in neighbours
        else "frequent_words"
        for word in words
    ]
    points = _project(lexicon.vectors[rows])
    in_sentence = [word for word in words if word in matched]
    numbers = {"model": model, "words": words, "points": points, "in_sentence": in_sentence}
    show_chart("lexicon_map", _drawn_map(words, kinds, points), numbers, least_width=plots.WIDEST)


def _drawn_map(words: list[str], kinds: list[str], points: Floats) -> go.Figure:
    spots = _MAP * (0.08 + 0.84 * (points - points.min(0)) / np.ptp(points, axis=0).clip(1e-9))
    fonts = np.array([_STYLES[kind][2] for kind in kinds])
    sizes = np.stack([fonts * [len(word) for word in words] + 6, fonts + 6], 1)
    places = name_places(spots, sizes, [kind != "frequent_words" for kind in kinds])
    traces = []
    for kind, (colour, symbol, size) in _STYLES.items():
        members = [index for index, each in enumerate(kinds) if each == kind]
        named = [index for index in members if index in places]
        moved = [i for i in named if np.linalg.norm(places[i] - spots[i]) > sizes[i, 1]]
        leaders = [end for i in moved for end in (spots[i], places[i], np.full(2, np.nan))]
        beside = {"legendgroup": kind, "showlegend": False, "hoverinfo": "skip"}
        traces += [
            go.Scatter(
                **_xy(spots[members]),
                hovertext=[plain(words[index]) for index in members],
                hoverinfo="text",
                name=say(kind),
                legendgroup=kind,
                mode="markers",
                marker={"color": colour, "symbol": symbol, "size": size - 7},
            ),
            go.Scatter(**_xy(leaders), mode="lines", line_color=colour, line_width=0.4, **beside),
            go.Scatter(
                **_xy([places[index] for index in named]),
                text=[plain(words[index]) for index in named],
                mode="text",
                textfont={"size": size, "color": colour},
                **beside,
            ),
        ]
    across, down = ({"visible": False, "range": [0, side]} for side in _MAP)
    legend = {"orientation": "h", "y": 0}
    return plots.figure(*traces, height=int(_MAP[1]) + 120, xaxis=across, yaxis=down, legend=legend)


def _xy(points: ArrayLike) -> dict[str, Floats]:
    return dict(zip("xy", np.reshape(points, (-1, 2)).T, strict=True))


# The choice of words comes from the visitor's text, so it is kept for that visitor only.
@st.cache_data(scope="session", max_entries=4, show_spinner=False)
def _project(vectors: Floats) -> Floats:
    with st.spinner(say("mapping")):
        return t_sne(vectors)
