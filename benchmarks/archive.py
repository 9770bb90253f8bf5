"""Run `extract` on a fictional archive, and on one ten times as large, for docs/speed.md.

python benchmarks/archive.py
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from legal_ner_core.formats.exports import to_jsonl
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard.tracks import track_named

SENTENCES_PER_DOCUMENT = 50
DOCUMENTS = 50


def write_archive(file: Path, documents: int, sentences: int) -> int:
    """Returns its characters. Each sentence is numbered, since a repeated one is read only once."""
    fiction = cycle(document.text for document in track_named("theft-fiction").gold.documents)
    numbered = (f"{number}.{sentence}" for number, sentence in enumerate(fiction))
    texts = ["\n".join(islice(numbered, sentences)) for _ in range(documents)]
    file.write_bytes(to_jsonl({"id": number, "text": text} for number, text in enumerate(texts)))
    return sum(map(len, texts))


def measure(folder: Path, documents: int, sentences: int) -> tuple[int, float, float]:
    """The characters, the seconds and, on Linux, the peak MB. DDATE hides the least overhead."""
    archive, output = folder / "archive.jsonl", folder / "found.jsonl"
    characters = write_archive(archive, documents, sentences)
    command = ["extract", str(archive), "--model", "ddate", "--output", str(output)]
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "legal_ner_core", *command])
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return characters, time.perf_counter() - started, usage.ru_maxrss / 2**10


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        _, start_up, _ = measure(Path(name), 1, 1)
        rows = []
        for documents in (DOCUMENTS, 10 * DOCUMENTS):
            characters, seconds, peak = measure(Path(name), documents, SENTENCES_PER_DOCUMENT)
            rate = characters / (seconds - start_up)
            rows.append([f"{figure:,.0f}" for figure in (documents, characters, rate, peak)])
    print(markdown_table(["documents", "characters", "characters a second", "peak MB"], rows))


if __name__ == "__main__":
    main()
