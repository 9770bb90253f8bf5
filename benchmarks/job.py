"""Time the clerk's whole job beside a plain BERT tagger, and print the table of docs/speed.md.

python benchmarks/job.py [--judgments N] [MODEL ...]

The job is a theft judgment's file in, and its record, table and draft out. The systems take turns
on each judgment and are timed by processor time, so other work on the computer hits them alike.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache

from speed import FIRST_SENTENCE, PEER, peer

from legal_ner_core import Recognizer, paths
from legal_ner_core.formats import court
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.formats.reading import read_texts
from legal_ner_core.judgment.fields import record_of
from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.reader import Reader
from legal_ner_core.reports.offence_lines import offence_record
from legal_ner_core.review.case import Case
from legal_ner_core.text.sentences import sentence_spans

System = Callable[[str], object]


def tagging() -> System:
    """The peer only tags each sentence, once."""
    extract = peer("cpu")
    return lambda text: extract([text[start:end] for start, end in sentence_spans(text)])


def whole_job(model: str) -> System:
    @cache
    def load(domain: str) -> Recognizer:
        name = model if model in named_sources(domain) else "casener-shared"
        return Recognizer.load(name, domain, device="cpu")

    reader = Reader(load, drafts=True)

    def run(text: str) -> object:
        text = court.read(text.encode(), "judgment.txt").text
        case = Case("judgment", text, *reader.find([text], "theft")[0])
        return record_of(case.judgment, "zh"), offence_record(case.tables), case.draft

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["casener", "casener-shared", "casener-fast"])
    parser.add_argument("--judgments", type=int, default=6)
    options = parser.parse_args()
    documents = read_texts(paths.data_folder() / "documents" / "theft.jsonl", split="dev")
    texts = [document.text for document in documents[: options.judgments]]
    systems = {PEER: tagging()} | {f"`{model}`": whole_job(model) for model in options.models}
    for run in systems.values():
        run(FIRST_SENTENCE)
    seconds = defaultdict[str, float](float)
    for text in texts:
        for name, run in systems.items():
            started = time.process_time()
            run(text)
            seconds[name] += time.process_time() - started
    rows = [[name, f"{own:.1f}", f"{seconds[PEER] / own:.1f}"] for name, own in seconds.items()]
    print(f"{len(texts)} judgments, {sum(map(len, texts)):,} characters\n")
    print(markdown_table(["system", "seconds", "times the peer"], rows))


if __name__ == "__main__":
    main()
