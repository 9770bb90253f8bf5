"""Wrap real documents as a copy from a PDF is, and count those that still give the same results.

PYTHONPATH=. python benchmarks/wrapping.py [--split dev]

Every document's record is compared without a model. The theft judgments are read by the models too.
"""

import argparse
from functools import cache
from random import Random

from records import documents

from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.judgment.fields import record_of
from legal_ner_core.judgment.pipeline import judgment_of
from legal_ner_core.reader import Reader, usual_model
from legal_ner_core.reports.offence_lines import offence_record
from legal_ner_core.review.case import Case
from tests.wrapping import STYLES, wrapped

_READER = Reader(usual_model)


def record(text: str) -> object:
    found = record_of(judgment_of(text))
    return found | {"doubts": len(found["doubts"])}


@cache
def case(text: str) -> Case:
    return Case("", text, *_READER.find([text], "theft")[0])


def totals(text: str) -> object:
    found = offence_record(case(text).tables)
    return [found[key] for key in ("thefts", "total", "by_suspect")]


def draft(text: str) -> object:
    return "".join(case(text).draft.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev", "test"], default="test")
    random, pairs = Random(1), []
    for document in documents(parser.parse_args().split):
        text, style = document["text"].replace("\r\n", "\n"), random.choice(list(STYLES.values()))
        pairs.append((document["file"], text, wrapped(text, random.randint(20, 60), **style)))
    rows = []
    for result in (record, totals, draft):
        same = [
            result(a) == result(b) for file, a, b in pairs if result is record or file == "theft"
        ]
        rows.append([result.__name__, f"{sum(same)} of {len(same)}"])
    print(markdown_table(["result", "the same when wrapped"], rows))


if __name__ == "__main__":
    main()
