"""Measure the bundled models on CAILIE, and print the tables of docs/results.md.

python benchmarks/accuracy.py [--write] [MODEL ...]
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from random import Random

from opencc import OpenCC

from legal_ner_core import Entity, Recognizer, paths
from legal_ner_core.document import Document, outermost
from legal_ner_core.evaluation.report import evaluate
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.results import Predictions
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.text.sentences import sentence_spans
from legal_ner_core.training.card import f1_with_interval, write_card
from legal_ner_core.training.examples import Example
from legal_ner_core.training.substitution import rewrite

TRACKS = {"dev": "cailie-dev", "test": "cailie-test", "fiction": "theft-fiction"}

# None of these is in the list from which training draws most of its given names.
UNSEEN_GIVEN = (
    "昱翊琛珩骁楷烨炜焱垚淼霖洲潇澜漫沁汐芸菲蕾芊苒妍姝婧娴嫣琪瑾瑜璇韵歆羽翎勋钧铎驰骏逸谦诚恺"
)


def _retyped(convert: Callable[[str], str]) -> Callable[[Sequence[Document]], list[Document]]:
    return lambda documents: [Document(d.id, convert(d.text), d.entities) for d in documents]


def _full_width(text: str) -> str:
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


def _joined(documents: Sequence[Document], before: str = "", after: str = "") -> list[Document]:
    text, entities = "", list[Entity]()
    for document in documents:
        text += before
        entities += [
            Entity(e.start + len(text), e.end + len(text), e.label) for e in document.entities
        ]
        text += document.text + after
    return [Document("all", text, tuple(entities))]


def _with_full_names(documents: Sequence[Document]) -> list[Document]:
    random = Random(0)
    given: dict[str, str] = defaultdict(
        lambda: "".join(random.sample(UNSEEN_GIVEN, random.randint(1, 2)))
    )
    masked = re.compile("[^某]某某?[甲乙丙丁]?")
    filled = []
    for document in documents:
        people = {
            document.text[e.start : e.end]
            for e in document.entities
            if e.label in ("suspect", "victim")
        }
        example = Example(document.text, document.entities)
        for name in sorted(filter(masked.fullmatch, people), key=lambda name: (-len(name), name)):
            example = rewrite(example, re.compile(re.escape(name)), lambda n: n[0] + given[n])
        filled.append(Document(document.id, example.text, example.entities))
    return filled


VARIANTS: dict[str, Callable[[Sequence[Document]], list[Document]]] = {
    "full-width": _retyped(_full_width),
    "traditional": _retyped(OpenCC("s2tw").convert),
    "indented": lambda documents: _joined(documents, "\u3000\u3000", "\r\n"),
    "run together": _joined,
    "full names": _with_full_names,
}


def predict(
    recognizer: Recognizer, sets: Mapping[str, Sequence[Document]]
) -> dict[str, Predictions]:
    """In one call, which reads a sentence once however many sets hold it."""
    found = iter(recognizer.extract_many(d.text for documents in sets.values() for d in documents))
    return {name: list(islice(found, len(each))) for name, each in sets.items()}


def pointer_accuracy(recognizer: Recognizer, documents: Sequence[Document]) -> float:
    """How often the pointer's first choice, sentinel included, is the gold end of a gold start."""
    right = total = 0
    for document in documents:
        for start, end in sentence_spans(document.text):
            pointer = recognizer.explain(document.text[start:end]).pointer
            assert pointer is not None
            for entity in outermost(document.entities):
                if start <= entity.start < end:
                    total += 1
                    right += int(pointer[entity.start - start].argmax()) == entity.end - 1 - start
    return 100 * right / total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(named_sources("theft")))
    parser.add_argument(
        "--write", action="store_true", help="also rewrite the cards and the leaderboard rows"
    )
    options = parser.parse_args()
    tracks = {name: track_named(track) for name, track in TRACKS.items()}
    sets = {name: track.gold.documents for name, track in tracks.items()}
    sets |= {name: vary(sets["test"]) for name, vary in VARIANTS.items()}
    scores, changes = [], []
    for model in options.models:
        recognizer = Recognizer.load(model, exact=True)
        found = predict(recognizer, sets)
        reports = {name: evaluate(documents, found[name]) for name, documents in sets.items()}
        dev, test = reports["dev"], reports["test"]
        shown = (dev.flat, test.flat, test.strict, reports["fiction"].flat)
        scores.append([f"`{model}`", *map(f1_with_interval, shown)])
        moved = (reports[name].flat.micro.f1 - test.flat.micro.f1 for name in VARIANTS)
        changes.append([f"`{model}`", *(f"{change:+z.1f}" for change in moved)])
        if options.write:
            write_card(paths.CHECKPOINTS / "theft" / model, {"dev": dev, "test": test})
            for name, track in tracks.items():
                built_in.enter(track, model, found[name])
        if model == "sbener":
            print(f"SBENER's pointer on dev: {pointer_accuracy(recognizer, sets['dev']):.1f}%\n")
    header = ["model", "dev, flat", "test, flat", "test, strict", "fiction (model-labelled), flat"]
    print(markdown_table(header, scores), end="\n\n")
    print(markdown_table(["model", *VARIANTS], changes))


if __name__ == "__main__":
    main()
