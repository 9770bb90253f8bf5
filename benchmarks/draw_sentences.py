"""Draw the real sentences that are labelled for rulings and food disputes, as unlabelled excerpts.

python benchmarks/draw_sentences.py FOLDER
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from legal_ner_core.document import Document
from legal_ner_core.formats.excerpts import COLLECTIONS, Excerpt, collection_files
from legal_ner_core.formats.exports import to_jsonl
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.reading import read_texts
from legal_ner_core.text.sentences import sentences

# Each part of a document starts at the first sentence that has its cue.
PARTS = {
    "heading": "",
    "facts": "一案|起诉书|提起公诉|查明|诉称",
    "reasoning": "本院认为",
    "decision": "(判决|裁定)如下",
    "signatures": "^(代理)?审判[长员]",
}
# Sentences from each part. Training leans to the facts, where rules know least.
QUOTAS = {
    "test": (60, 130, 60, 40, 30),
    "dev": (32, 70, 32, 20, 16),
    "train": (150, 760, 190, 70, 30),
}
# More sentences that may hold a rare type, as a share of the split's quota.
TOP_UPS = {
    "ruling": {r"（\d{4}）.{1,20}号": 0.08},
    "food": {"配料|添加了|含有|检出": 0.08, "购买了": 0.04, "(犯|构成).{2,20}罪": 0.05},
}
TAKEN_WHOLE = "commutation"


@dataclass(frozen=True)
class Sentence:
    document: Document
    span: tuple[int, int]
    text: str
    part: str


def parted(document: Document) -> Iterator[Sentence]:
    names, reached = list(PARTS), 0
    for sentence in sentences(document.text):
        cued = (at for at, cue in enumerate(PARTS.values()) if re.search(cue, sentence.text))
        reached = max(reached, *cued)
        span = sentence.source_span(0, len(sentence.text))
        yield Sentence(document, span, sentence.text, names[reached])


def draw(domain: str) -> dict[str, list[Sentence]]:
    whole: dict[str, list[Sentence]] = defaultdict(list)
    pools: dict[str, list[Sentence]] = defaultdict(list)
    splits_of = defaultdict(set)
    for file in collection_files(domain):
        for split in QUOTAS:
            if file.stem == TAKEN_WHOLE and split == "train":
                continue  # There are none.
            for document in read_texts(file, split):
                for sentence in parted(document):
                    (whole if file.stem == TAKEN_WHOLE else pools)[split].append(sentence)
                    splits_of[sentence.text].add(split)
    drawn = {}
    for split, quotas in QUOTAS.items():
        # Stock phrases recur across splits, and would reward a model for remembering them.
        pool = list({s.text: s for s in pools[split] if len(splits_of[s.text]) == 1}.values())
        Random(f"{domain} {split}").shuffle(pool)
        chosen = []
        for part, quota in zip(PARTS, quotas, strict=True):
            chosen += [s for s in pool if s.part == part][:quota]
        for cue, share in TOP_UPS[domain].items():
            cued = [s for s in pool if re.search(cue, s.text) and s not in chosen]
            chosen += cued[: round(share * sum(quotas))]
        drawn[split] = sorted(chosen + whole[split], key=lambda s: (s.document.id, s.span))
    return drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for domain in COLLECTIONS:
        for split, drawn in draw(domain).items():
            records = (Excerpt.of(s.document, *s.span).model_dump() for s in drawn)
            write_bytes(folder / f"{domain}-{split}.jsonl", to_jsonl(records))
            parts = ", ".join(f"{sum(s.part == part for s in drawn)} {part}" for part in PARTS)
            print(f"{domain}-{split}: {len(drawn)} sentences: {parts}")


if __name__ == "__main__":
    main()
