"""Draw training sentences from the parts of a judgment that CAILIE lacks, as unlabelled excerpts.

python benchmarks/draw_parts.py FILE
"""

import argparse
import re
from pathlib import Path
from random import Random

from draw_sentences import Sentence, parted

from legal_ner_core import paths
from legal_ner_core.formats.excerpts import Excerpt
from legal_ner_core.formats.exports import to_jsonl
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.reading import read_texts
from legal_ner_core.text.sentences import sentences

# A part, what its sentence must hold, and how many to draw.
QUOTAS = [
    ("heading", "辩护人|代理人", 50),
    ("heading", "", 120),
    ("facts", "一案|指派|起诉书", 70),
    ("facts", "证人|证言", 130),
    ("facts", "证实|证明|陈述|供述|笔录|鉴定", 110),
    ("reasoning", "", 100),
    ("decision", "罚金|退赔|追缴", 70),
    ("decision", "", 50),
    ("signatures", "", 80),
]
LONGEST = 150
# No theft judgment is in train, so other offences against property stand in.
_AGAINST_PROPERTY = re.compile("犯(盗窃|诈骗|抢劫|抢夺|敲诈勒索|(职务)?侵占|掩饰、隐瞒犯罪所得)罪")


def draw() -> list[Sentence]:
    folder = paths.data_folder() / "documents"
    held_out = {
        sentence.text
        for name in ("criminal", "theft")
        for split in ("dev", "test")
        for document in read_texts(folder / f"{name}.jsonl", split)
        for sentence in sentences(document.text)
    }
    pool = {
        sentence.text: sentence
        for document in read_texts(folder / "criminal.jsonl", "train")
        if _AGAINST_PROPERTY.search(document.text)
        for sentence in parted(document)
        if sentence.text not in held_out and len(sentence.text) <= LONGEST
    }
    random, drawn = Random("parts"), list[Sentence]()
    for part, cue, quota in QUOTAS:
        cued = [text for text, s in pool.items() if s.part == part and re.search(cue, text)]
        drawn += map(pool.pop, random.sample(cued, quota))
    return sorted(drawn, key=lambda s: (s.document.id, s.span))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    records = (Excerpt.of(s.document, *s.span).model_dump() for s in draw())
    write_bytes(parser.parse_args().file, to_jsonl(records))


if __name__ == "__main__":
    main()
