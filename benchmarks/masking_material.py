"""Write what the masking model learns from, and the dev judgments that choose its epoch.

python benchmarks/masking_material.py FOLDER

fiction.jsonl is `unmasked/frames.toml`, filled in at random. The other two are sentences of real
train documents. In excerpts.jsonl they are model-labelled, by `unmasked/excerpts.jsonl`. In
distant.jsonl, what a document's list of parties says holds throughout it.
"""

import argparse
import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from masking import marked_documents

from legal_ner_core import Entity, Recognizer, paths
from legal_ner_core.document import UNKNOWN_LABEL, Document, without_overlaps
from legal_ner_core.formats.excerpts import excerpts_among
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.reading import read_texts
from legal_ner_core.judgment.introductions import is_common
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.judgment.pipeline import judgment_of
from legal_ner_core.masking.detectors.companies import companies_in, listed_in
from legal_ner_core.masking.detectors.health import health_in
from legal_ner_core.masking.detectors.homes import homes_in, introduced_homes
from legal_ner_core.masking.detectors.schools import schools_in
from legal_ner_core.text.sentences import sentence_spans
from legal_ner_core.training.rewording import made_up

HERE = Path(__file__).with_name("unmasked")
# Of each frame.
FILLINGS = {
    "homes": 20,
    "health": 26,
    "schools": 20,
    "firms": 24,
    "people": 20,
    "mixed": 210,
    "others": 24,
}
DOCUMENTS = {"civil": 330, "criminal": 170, "food": 30}
COLLECTIONS = {name: paths.data_folder() / "documents" / f"{name}.jsonl" for name in DOCUMENTS}
LONGEST_DOCUMENT, LONGEST_SENTENCE, SENTENCES_OF_EACH_KIND, SURE = 7000, 120, 2, 0.95
LABEL_OF_ITEM = {
    **dict.fromkeys(("party", "protected", "official"), "person"),
    "trade_name": "trade_name",
    "address": "home_address",
    "health": "health_detail",
    "school": "pupil_school",
}

_MARK = re.compile(r"\[(\w+):([^]]*)]")
_MAYBE_A_FIRM = re.compile(r"\w{2,6}(?<![该本某的告险限任分支])(?=公司|集团|银行|[厂店])")
_MAYBE_A_HOME = re.compile(r"[\d村家房屋室住]|小区")


def fiction(random: Random) -> Iterator[Document]:
    frames = tomllib.loads(read_text(HERE / "frames.toml"))
    for kind, count in FILLINGS.items():
        for frame in frames[kind].split():
            for marked in dict.fromkeys(
                made_up(frame, random, frames["parts"]) for _ in range(count)
            ):
                yield _unmarked(marked)


def _unmarked(marked: str) -> Document:
    entities = []
    while mark := _MARK.search(marked):
        entities.append(Entity(mark.start(), mark.start() + len(mark[2]), mark[1]))
        marked = marked[: mark.start()] + mark[2] + marked[mark.end() :]
    return Document("", marked, tuple(entities))


def distant_labels(judgment: Judgment) -> list[Entity]:
    """What the list of parties shows is labelled. What only the wording suggests is unknown."""
    whole, companies = judgment.reading.passage(), companies_in(judgment)
    # A long name or an everyday word is often a wrong cut.
    listed = {n.text for n in listed_in(judgment) if len(n) < 5 and not is_common(n.text)}
    titled = (person for person in judgment.people if person.parts)
    sure = {
        "trade_name": [m.span for c in companies if c.name in listed for m in c.mentions],
        "home_address": [home.span for home in introduced_homes(whole)],
        "person": [m.span for person in titled for m in person.mentions if m.name == person.name],
    }
    unsure = [
        *(mention for company in companies for mention in company.mentions),
        *homes_in(judgment),
        *health_in(judgment),
        *schools_in(judgment),
    ]
    return [
        *(Entity(*span, label) for label, spans in sure.items() for span in spans),
        *(Entity(*each.span, UNKNOWN_LABEL) for each in unsure),
    ]


def drawn_from(document: Document, random: Random) -> Iterator[Document]:
    """A few sentences with a firm, a few with another item, and a few with none."""
    labels = without_overlaps(distant_labels(judgment_of(document.text)))
    spans = [s for s in sentence_spans(document.text) if 8 < s[1] - s[0] <= LONGEST_SENTENCE]
    random.shuffle(spans)
    kinds: dict[int, list[Document]] = {0: [], 1: [], 2: []}
    for start, end in spans:
        own = tuple(
            Entity(e.start - start, e.end - start, e.label)
            for e in labels
            if start <= e.start and e.end <= end
        )
        found = {entity.label for entity in own}
        kind = 2 if "trade_name" in found else bool(found - {"person"})
        kinds[kind].append(Document("", document.text[start:end], own))
    return (each for own in kinds.values() for each in own[:SENTENCES_OF_EACH_KIND])


def people_among(found: Sequence[Entity]) -> Iterator[Entity]:
    for entity in (each for each in found if each.label == "person"):
        yield Entity(*entity.span, "person" if (entity.score or 0) > SURE else UNKNOWN_LABEL)


def with_people(sentence: Document, found: Sequence[Entity]) -> Document:
    entities = without_overlaps([*sentence.entities, *people_among(found)])
    return replace(sentence, entities=tuple(entities))


def with_the_unlisted(sentence: Document, found: Sequence[Entity]) -> Document:
    """The ruling model adds the people whom no list has. Other firms and homes are unknown."""
    text, taught = sentence.text, list(people_among(found))
    for place in (each for each in found if each.label == "place" and "住所地" not in text):
        if _MAYBE_A_HOME.search(text, place.start, place.end + 3):
            taught.append(Entity(*place.span, UNKNOWN_LABEL))
    named = [entity.end for entity in sentence.entities if entity.label == "trade_name"]
    firms = (
        Entity(*firm.span(), UNKNOWN_LABEL)
        for firm in _MAYBE_A_FIRM.finditer(text)
        if not any(0 <= firm.end() - end < 12 for end in named)
    )
    return replace(
        sentence, entities=tuple(without_overlaps([*sentence.entities, *taught, *firms]))
    )


def excerpts(teacher: Recognizer) -> Iterator[Document]:
    sentences = excerpts_among(HERE / "excerpts.jsonl", COLLECTIONS.values())
    return map(with_people, sentences, teacher.extract_many(each.text for each in sentences))


def distant(random: Random, teacher: Recognizer) -> Iterator[Document]:
    drawn: dict[str, Document] = {}
    for name, count in DOCUMENTS.items():
        documents = read_texts(COLLECTIONS[name], split="train")
        short = [document for document in documents if len(document.text) <= LONGEST_DOCUMENT]
        for document in random.sample(short, min(count, len(short))):
            drawn |= {each.text: each for each in drawn_from(document, random)}
    readable = [each for each in drawn.values() if re.search("[一-鿿]{4}", each.text)]
    return map(with_the_unlisted, readable, teacher.extract_many(d.text for d in readable))


def dev() -> Iterator[Document]:
    for document in marked_documents("dev"):
        items = (e for e in document.entities if e.label in LABEL_OF_ITEM)
        own = tuple(Entity(*item.span, LABEL_OF_ITEM[item.label]) for item in items)
        yield replace(document, entities=own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    teacher = Recognizer.load("casener-shared", "ruling")
    parts = {
        "fiction": fiction(Random(1)),
        "excerpts": excerpts(teacher),
        "distant": distant(Random(1), teacher),
        "dev": dev(),
    }
    for name, documents in parts.items():
        with (folder / f"{name}.jsonl").open("w", encoding="utf-8") as file:
            for number, document in enumerate(documents):
                spans = [
                    {"start": e.start, "end": e.end, "label": e.label} for e in document.entities
                ]
                record = {"id": f"{name}-{number}", "text": document.text, "entities": spans}
                print(json.dumps(record, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
