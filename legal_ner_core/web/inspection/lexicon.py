"""SBENER's lexicon: the words it matched, its gate, and the map of its vectors."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray
from sklearn.manifold import TSNE

from legal_ner_core.explanation import Floats, LexiconUse
from legal_ner_core.text.normalize import normalize
from legal_ner_core.web import plots
from legal_ner_core.web.inspection.chart import show_chart
from legal_ner_core.web.inspection.stretch import Stretch
from legal_ner_core.web.palette import BLUE, GREY, VERMILION
from legal_ner_core.web.plots import axis, plain
from legal_ner_core.web.wording import say

FREQUENT_WORDS = 300
NEIGHBOURS = 10
_LABEL_SIZE = (0.035, 0.028)  # As shares of the map's width and height.


def show(stretch: Stretch) -> None:
    lexicon = stretch.explanation.lexicon
    assert lexicon
    _matches(stretch, lexicon)
    if lexicon.gate:
        _gate(lexicon.gate)
    if len(lexicon.vocabulary) > 2:
        at_entities = [
            word for e in stretch.explanation.entities for word in lexicon.words[e.start]
        ]
        _map(lexicon, _neighbours(lexicon, suggested=(at_entities or lexicon.vocabulary)[0]))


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


def _gate(gate: tuple[float, float]) -> None:
    bars = go.Bar(
        x=gate,
        y=[say("gate_plain"), say("gate_fused")],
        orientation="h",
        marker_color=[GREY, BLUE],
        texttemplate="%{x:.3f}",
        hovertemplate="%{y}<br>%{x:.3f}<extra></extra>",
    )
    drawn = plots.figure(bars, height=150, xaxis={"range": [0, 1]}, yaxis={"autorange": "reversed"})
    show_chart("lexicon_gate", drawn, {"t1": gate[0], "t2": gate[1]})


def _neighbours(lexicon: LexiconUse, suggested: str) -> list[str]:
    """Show the searched word's nearest neighbours, and return it with them."""
    typed = st.text_input(say("search_word"), placeholder=suggested, key="word", width=340)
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
    numbers = {"word": word, "neighbours": words, "cosine": similarity[nearest]}
    show_chart("lexicon_neighbours", drawn, numbers)
    return [word, *words]


def _map(lexicon: LexiconUse, neighbours: list[str]) -> None:
    matched = {word for words in lexicon.words for word in words}
    rows = [
        row
        for row, word in enumerate(lexicon.vocabulary)
        if row < FREQUENT_WORDS or word in matched or word in neighbours
    ]
    words = np.array(lexicon.vocabulary)[rows]
    points = _project(lexicon.vectors[rows])
    here = np.isin(words, list(matched))
    near = np.isin(words, neighbours) & ~here
    labels = np.array([plain(word) for word in words])
    printed = np.where(_has_room(points, here | near), labels, "")
    traces = [
        go.Scatter(
            x=points[members, 0],
            y=points[members, 1],
            text=printed[members].tolist(),
            hovertext=labels[members].tolist(),
            name=say(name),
            mode="markers+text",
            textposition="top center",
            textfont={"size": size, "color": colour},
            marker={"color": colour, "symbol": symbol, "size": size - 5},
            hovertemplate="%{hovertext}<br>%{x:.1f}, %{y:.1f}<extra></extra>",
        )
        for name, members, colour, symbol, size in (
            ("frequent_words", ~here & ~near, GREY, "circle", 11),
            ("neighbour_words", near, BLUE, "square", 13),
            ("sentence_words", here, VERMILION, "diamond", 14),
        )
    ]
    hidden = {"visible": False}
    drawn = plots.figure(*traces, height=720, xaxis=hidden, yaxis=hidden, legend_orientation="h")
    numbers = {"words": words.tolist(), "points": points, "in_sentence": words[here].tolist()}
    show_chart("lexicon_map", drawn, numbers)


def _has_room(points: Floats, always: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which points can be named without covering an earlier name."""
    in_labels = points / (np.ptp(points, axis=0) * _LABEL_SIZE)
    named = always.copy()
    for index, point in enumerate(in_labels):
        named[index] |= bool((np.abs(in_labels[named] - point).max(1) > 1).all())
    return named


# The choice of words comes from the visitor's text, so it is kept for that visitor only.
@st.cache_data(scope="session", max_entries=4, show_spinner=False)
def _project(vectors: Floats) -> Floats:
    perplexity = min(20, len(vectors) - 1)
    with st.spinner(say("mapping")):
        return TSNE(perplexity=perplexity, metric="cosine", random_state=0).fit_transform(vectors)
