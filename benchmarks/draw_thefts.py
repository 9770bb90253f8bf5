"""Draw the theft texts on which the table of offences is measured, and print them to be read.

python benchmarks/draw_thefts.py dev|test
"""

import json
import re
import sys
from random import Random

from legal_ner_core import paths
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.public_sets import CAILIE
from legal_ner_core.text.normalize import normalize

SIZES = {"dev": 30, "test": 60}
SHINGLE = 20
MOST_SHARED = 0.3

# A hint of several thefts, which only stratifies the draw: the reader gives the true number.
_SEVERAL = re.compile(
    "(?s)(?<![0-9])2[、.．]\\s*20[012]|(?:20..年[^。]*?[盗窃偷][走得取][^。]*。.*?){3}"
)


def theft_texts(split: str) -> dict[str, str]:
    files = (paths.data_folder() / folder / "theft.jsonl" for folder in ("corpus", "documents"))
    records = (json.loads(line) for file in files for line in read_text(file).splitlines())
    return {record["id"]: record["text"] for record in records if record["split"] == split}


def draw(split: str) -> dict[str, str]:
    trained_on = [*theft_texts("train").values(), *(d.text for d in CAILIE.load()["train"])]
    known = {shingle for text in trained_on for shingle in _shingles(text)}
    texts = {
        name: text
        for name, text in theft_texts(split).items()
        if len((own := _shingles(text)) & known) <= MOST_SHARED * len(own)
    }
    several = [name for name, text in texts.items() if _SEVERAL.search(text)]
    others = [name for name in texts if name not in several]
    drawn = (Random(1).sample(names, SIZES[split] // 2) for names in (several, others))
    return {name: texts[name] for names in drawn for name in names}


def _shingles(text: str) -> set[str]:
    read = normalize(text).text
    return {read[start : start + SHINGLE] for start in range(len(read) - SHINGLE + 1)}


if __name__ == "__main__":
    for name, text in draw(sys.argv[1]).items():
        print(f"## {name}\n{text}\n")
