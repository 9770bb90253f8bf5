"""Measure the masked draft on fictional judgments in which every item is marked.

python benchmarks/masking.py [--split dev] [--offline] [--misses]
python benchmarks/masking.py --parties [--split dev]

An item is gone if every character of it is replaced, and kept if none is. Punctuation does not
count, nor does the 因 ("because of") that some health details were marked with.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

from legal_ner_core import Entity, Recognizer, paths
from legal_ner_core.document import Document
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.masking.cautions import doubtful
from legal_ner_core.masking.policies import PolicyName, Rules
from legal_ner_core.reader import Reader, usual_model
from legal_ner_core.review.case import Case
from legal_ner_core.text.reading import Span, overlap

# Stated here from the policies' own words, and not taken from the code that is measured.
ALWAYS = ("protected", "address", "id_number", "contact", "account", "plate", "health", "school")
MUST_GO: dict[PolicyName, tuple[str, ...]] = {
    "2016": ALWAYS,
    "current": (*ALWAYS, "party", "trade_name"),
}
KINDS = (*MUST_GO["current"], "official", "public")

_MARK = re.compile(r"⟦([^|⟧]*)\|(\w+)⟧")
_A_PARTY = re.compile(
    r"^\s*(?:原告|被告人?|被?上诉人|第三人|(?:再审)?被?申请人)(?:[（(][^）)]*[）)])?[:：]?"
    r"([\u4e00-\u9fff（）()]{2,40}?)(?:[，,。]|[（(](?:以下|下称|曾用|又名|绰号))",
    re.MULTILINE,
)
_NO_PRIVATE_NAME = re.compile("[某与诉称因犯的]|(?:[局院厅处所会]|政府|大学|[小中]学|中心)$")
_SHORT_FORM = r"[（(](?:以下|下)?简?称[:：]?“?([\u4e00-\u9fff]{2,20})”?[）)]"
_NO_TRADE_NAME = re.compile("[原被]告|上诉人|(?:保险|物业|开发|运输|担保|建筑)公司")

Outcome = list[tuple[Entity, bool]]  # Each item of a document, and whether it was treated rightly.


def marked_documents(split: str) -> list[Document]:
    documents = []
    for line in read_text(Path(__file__).with_name("unmasked") / f"{split}.jsonl").splitlines():
        record, text, items, read = json.loads(line), "", [], 0
        for mark in _MARK.finditer(record["marked"]):
            text += record["marked"][read : mark.start()] + mark[1]
            items.append(Entity(len(text) - len(mark[1]), len(text), mark[2], mark[1]))
            read = mark.end()
        documents.append(Document(record["id"], text + record["marked"][read:], tuple(items)))
    return documents


def hard_wrapped(document: Document) -> Document:
    width, text, column, moved = Random(document.id).randint(20, 45), "", 0, []
    for character in document.text:
        if column == width and character != "\n":
            text, column = text + "\n", 0
        moved.append(len(text))
        text, column = text + character, 0 if character == "\n" else column + 1
    items = (replace(e, start=moved[e.start], end=moved[e.end - 1] + 1) for e in document.entities)
    return Document(document.id, text, tuple(items))


def outcome(document: Document, changes: Iterable[Span], policy: PolicyName) -> Outcome:
    changed = {at for span in changes for at in range(*span)}

    def is_right(item: Entity) -> bool:
        start = item.start + (item.label == "health" and item.text.startswith("因"))
        places = [at for at in range(start, item.end) if document.text[at].isalnum()]
        must_go = item.label in MUST_GO[policy]
        return changed.issuperset(places) if must_go else changed.isdisjoint(places)

    return [(item, is_right(item)) for item in document.entities]


def is_silent_leak(item: Entity, is_right: bool, policy: PolicyName, case: Case) -> bool:
    """No warning above the draft points to it."""
    if is_right or item.label not in MUST_GO[policy]:
        return False
    return not any(overlap(item.span, span) for span in doubtful(case.to_mask, case.changes))


def figures(outcomes: Sequence[Outcome], policy: PolicyName) -> dict[str, str]:
    results = defaultdict[str, list[bool]](list)
    for own in outcomes:
        for item, is_right in own:
            results[item.label].append(is_right)
            results[
                "all that must go" if item.label in MUST_GO[policy] else "all that must stay"
            ] += [is_right]
        leaks = [item for item, is_right in own if item.label in MUST_GO[policy] and not is_right]
        results["documents with no leak"].append(not leaks)
    totals = ("all that must go", "documents with no leak", "all that must stay")
    return {name: share(results[name]) for name in (*totals, *KINDS)}


def share(results: Sequence[bool]) -> str:
    return f"{100 * sum(results) / max(1, len(results)):.1f} ({sum(results)}/{len(results)})"


def print_table(columns: dict[str, dict[str, str]]) -> None:
    names = next(iter(columns.values()))
    rows = [[name, *(column[name] for column in columns.values())] for name in names]
    print(markdown_table(["right, in percent", *columns], rows))


def cases_of(documents: Sequence[Document], reader: Reader) -> list[Case]:
    found = reader.find([document.text for document in documents])
    return [Case(d.id, d.text, *each) for d, each in zip(documents, found, strict=True)]


def measure(split: str, reader: Reader, show_misses: bool) -> None:
    clean, columns = marked_documents(split), {}
    for form, documents in {"": clean, ", wrapped": list(map(hard_wrapped, clean))}.items():
        cases = cases_of(documents, reader)
        for policy in MUST_GO:
            drafts = [replace(case, rules=Rules(policy)) for case in cases]
            outcomes = [
                outcome(document, (edit.span for edit in draft.edits), policy)
                for document, draft in zip(documents, drafts, strict=True)
            ]
            warned = [
                not any(is_silent_leak(*each, policy, draft) for each in own)
                for own, draft in zip(outcomes, drafts, strict=True)
            ]
            columns[policy + form] = figures(outcomes, policy) | {
                "documents with no leak that lacks a warning": share(warned)
            }
            for document, own in zip(documents, outcomes, strict=True) if show_misses else ():
                for item in (item for item, is_right in own if not is_right):
                    context = document.text[max(0, item.start - 12) : item.end + 8]
                    print(policy + form, item.label, item.text, repr(context))
    print_table(columns)


def left_of_parties(split: str, reader: Reader) -> Iterator[list[str]]:
    """For each party that a real document lists by a full name: that name and the short forms
    that the document declares for it, as far as the draft still holds them."""
    files = (
        paths.data_folder() / "documents" / f"{n}.jsonl" for n in ("theft", "civil", "criminal")
    )
    records = (json.loads(line) for file in files for line in read_text(file).splitlines())
    documents = [Document(r["id"], r["text"]) for r in records if r["split"] == split]
    for case in cases_of(documents, reader):
        draft = "".join(replace(case, rules=Rules("current")).draft.split())
        listed = set(_A_PARTY.findall(re.split("一案|指控|审理终结", case.text)[0]))
        for name in (name for name in listed if not _NO_PRIVATE_NAME.search(name)):
            short = {*re.findall(re.escape(name) + _SHORT_FORM, case.text)}
            forms = [name, *(form for form in short if not _NO_TRADE_NAME.match(form))]
            yield [form for form in forms if form in draft]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--offline", action="store_true", help="with no download")
    parser.add_argument("--misses", action="store_true", help="list each mistake on dev")
    parser.add_argument("--parties", action="store_true", help="measure real documents instead")
    options = parser.parse_args()
    load = cache(partial(Recognizer.load, "casener-fast")) if options.offline else usual_model
    reader = Reader(load, drafts=True)
    if options.parties:
        left = list(left_of_parties(options.split, reader))
        print("listed parties gone, in percent:", share([not names for names in left]))
        print(*filter(None, left) if options.misses and options.split == "dev" else (), sep="\n")
    else:
        measure(options.split, reader, options.misses and options.split == "dev")


if __name__ == "__main__":
    main()
