"""The labelled sentences that each domain's built-in systems learn from, and those held out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from legal_ner_core.document import Document
from legal_ner_core.errors import UnavailableError
from legal_ner_core.formats.excerpts import read_excerpts
from legal_ner_core.formats.public_sets import CAILIE, PUBLIC_SETS
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.text.normalize import normalize

SPLIT_OF_DOMAIN = {"theft": "cailie", "ruling": "ruling", "food": "food", "drugs": "drugs"}
SPLITS = (*SPLIT_OF_DOMAIN.values(), "theft")

_LABELLED = Path(__file__).parent / "labelled"
_MODEL_LABELLED = "All are model-labelled, dev and test included, and no person has checked them"
_CREDITS = {
    "theft": (
        f"{CAILIE.credit}. Training also had model-labelled sentences, unchecked by a person, "
        "from the heading, evidence, reasoning, decision and signatures of other judgments"
    ),
    "ruling": (
        "Sentences of published criminal judgments, and of fictional commutation, parole and "
        f"temporary-release rulings. {_MODEL_LABELLED}. No real parole ruling was at hand, so "
        "parole is unmeasured"
    ),
    "food": (
        "Sentences of published food-safety disputes, and a few fictional ones in the terse style "
        f"of a summary. {_MODEL_LABELLED}"
    ),
}


@dataclass(frozen=True)
class Split:
    train: list[Document]
    dev: list[Document]
    test: list[Document]
    credit: str
    fiction: Sequence[Document] = ()  # Held out, like test.


def load_split(name: str) -> Split:
    if public := PUBLIC_SETS.get(name):
        return Split(**public.load(), credit=public.credit)
    if name == "theft":
        return _with_other_parts(load_split("cailie"))
    dev, test, fiction = (
        track_named(f"{name}-{part}").gold.documents for part in ("dev", "test", "fiction")
    )
    train = read_excerpts(_LABELLED / f"{name}-excerpts.jsonl", name)
    train += read_gold(_LABELLED / f"{name}-fiction.jsonl").documents
    return Split(_without(train, dev + test + fiction), dev, test, _CREDITS[name], fiction)


def training_of(domain: str) -> list[Document] | None:
    """None if the domain has no split, or its data is not here."""
    with suppress(UnavailableError):
        return load_split(SPLIT_OF_DOMAIN[domain]).train if domain in SPLIT_OF_DOMAIN else None
    return None


def _with_other_parts(facts: Split) -> Split:
    """CAILIE has only the facts of cases. The rest comes from the ruling domain's documents."""
    parts = read_excerpts(_LABELLED / "theft-excerpts.jsonl", "ruling")
    train = facts.train + _without(parts, facts.dev + facts.test)
    return replace(facts, train=train, credit=_CREDITS["theft"])


def _without(train: Sequence[Document], held_out: Sequence[Document]) -> list[Document]:
    """Stock phrases recur across documents, and in fiction too."""
    barred = {normalize(document.text).text for document in held_out}
    return [document for document in train if normalize(document.text).text not in barred]
