"""What `train --from` is worth: F1 on drug cases against the number of labelled sentences.

python benchmarks/learning_curve.py FOLDER [--model casener-shared] [--seeds N]

The theft checkpoint has never seen the labels person, drug and weight. Each run is the `train`
command on one file, so its dev set comes out of those sentences. The runs stay in FOLDER, and the
same command resumes them.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from seeds import trained

from legal_ner_core import Recognizer
from legal_ner_core.document import Document, Entity
from legal_ner_core.evaluation.report import evaluate, gap
from legal_ner_core.evaluation.runs import MeanScores
from legal_ner_core.formats.exports import span_record, to_jsonl
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.recognizer import extract_together
from legal_ner_core.text.sentences import sentence_spans
from legal_ner_core.training.splits import load_split
from legal_ner_core.training.start import FEWEST_STEPS

SIZES = (50, 200, 800)
# We have made-up mentions for drugs, and would have none for a user's own labels.
_NO_TEMPLATES = "--set=training.rewording=0"


def sentences_of(passages: list[Document]) -> Iterator[Document]:
    for passage in Random(1).sample(passages, len(passages)):
        for start, end in sentence_spans(passage.text):
            within = (e for e in passage.entities if start <= e.start and e.end <= end)
            entities = tuple(Entity(e.start - start, e.end - start, e.label) for e in within)
            yield Document(f"{passage.id}:{start}", passage.text[start:end], entities, passage.id)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="casener-shared")
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    split, model = load_split("drugs"), options.model
    ways = {  # Both have the same recipe and the same number of steps.
        "checkpoint": (f"--from={model}", "--domain=theft"),
        "nothing": (f"--model={model}", f"--set=training.fewest_steps={FEWEST_STEPS}"),
    }
    runs: list[Recognizer] = []
    for size in SIZES:
        file = options.folder / f"{size}.jsonl"
        write_bytes(file, to_jsonl(map(span_record, islice(sentences_of(split.train), size))))
        for way, how in ways.items():
            output = options.folder / f"{model}-{size}-{way}"
            runs += trained(output, options.seeds, f"--train={file}", _NO_TEMPLATES, *how)
    found = extract_together([(run, None) for run in runs], [d.text for d in split.test])
    scores = (evaluate(split.test, each).flat for each in found)
    rows = []
    for size in SIZES:
        warm, cold = (MeanScores(list(islice(scores, options.seeds))) for _ in ways)
        lead = gap(warm, cold)
        assert lead.interval
        gain = "{:+.1f} ({:+.1f} to {:+.1f})".format(lead.f1, *lead.interval)
        rows.append([str(size), cold.f1_in_words(1), warm.f1_in_words(1), gain])
    print(markdown_table(["sentences", "from nothing", "from the checkpoint", "gain"], rows))


if __name__ == "__main__":
    main()
