"""Print real judgments, spoil the pages as scanners and cameras do, and read them by OCR.

The characters are scored against the typed text, and the record against that of the typed text.
"""

import argparse
import io
import json
import subprocess
import sys
import time
import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from legal_ner_core import paths
from legal_ner_core.formats import court, exports
from legal_ner_core.formats.files import read_text, write_bytes
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.formats.reading import read_texts

FONT = "/usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc"
SIMPLIFIED_FACE = 2
PAGE, MARGIN, EM, PITCH, LINES = (1654, 2339), 210, 44, 80, 23  # A4 at 200 dpi, in 16 points.
MOST_CHARACTERS = 1400
FIELDS = ("court", "case_number", "date", "judges", "clerks", "parties", "criminal_law_articles")
SENTENCE = ("name", "charges", "penalty", "months", "probation_months", "fine")

Record = dict[str, Any]


def printed(text: str, font_file: str) -> list[Image.Image]:
    font, small = (ImageFont.truetype(font_file, size, SIMPLIFIED_FACE) for size in (EM, 25))
    lines = []
    for paragraph in text.splitlines():
        line = "　　"
        for character in paragraph:
            is_full = font.getlength(line + character) > PAGE[0] - 2 * MARGIN
            if is_full and character not in "，。、；：）》":
                lines.append(line)
                line = ""
            line += character
        lines.append(line)
    pages = []
    for number, start in enumerate(range(0, len(lines), LINES), 1):
        pages.append(page := Image.new("L", PAGE, 255))
        draw = ImageDraw.Draw(page)
        draw.text((PAGE[0] / 2, 130), "人民法院裁判文书", 0, small, "mm")
        draw.text((PAGE[0] / 2, 2220), f"— {number} —", 0, small, "mm")
        for row, line in enumerate(lines[start : start + LINES]):
            draw.text((MARGIN, 260 + PITCH * row), line, 0, font)
    return pages


def skewed(page: Image.Image, random: Random) -> Image.Image:
    degrees = random.choice([-1, 1]) * random.uniform(1, 4)
    shift = random.randint(-50, 50), random.randint(-30, 30)
    return page.rotate(degrees, Image.Resampling.BICUBIC, translate=shift, fillcolor=255)


def noisy(page: Image.Image, random: Random) -> Image.Image:
    """Skewed too, blurred, at 100 dpi, unevenly lit, grainy and speckled."""
    small = skewed(page, random).filter(ImageFilter.GaussianBlur(1.6)).reduce(2)
    grain = np.random.default_rng(random.getrandbits(32))
    pixels = np.asarray(small) * np.linspace(0.65, 0.95, small.width)
    pixels += grain.normal(0, 14, pixels.shape)
    pixels[grain.random(pixels.shape) < 0.003] = 40
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


CONDITIONS: dict[str, Callable[[Image.Image, Random], Image.Image]] = {
    "rendered": lambda page, _: page,
    "skewed": skewed,
    "noisy": noisy,
}


def read_by_ocr(split: str, count: int, font_file: str) -> list[Record]:
    documents = read_texts(paths.data_folder() / "documents" / "criminal.jsonl", split)
    short = [d for d in documents if len(d.text) <= MOST_CHARACTERS and "判处" in d.text]
    readings: list[Record] = []
    for document in Random(0).sample(short, count):
        text = "\n".join(filter(None, map(str.strip, document.text.splitlines())))
        readings.append({"id": document.id, "text": text, "condition": "typed"})
        pages = printed(text, font_file)
        for condition, spoil in CONDITIONS.items():
            random, scan = Random(document.id), io.BytesIO()
            first, *rest = (spoil(page, random) for page in pages)
            first.save(scan, "PDF", save_all=True, append_images=rest, quality=50)
            start = time.process_time()
            found = court.read(scan.getvalue(), document.id)
            cost = {"pages": len(pages), "seconds": time.process_time() - start}
            unsure = found.ocr.unsure if found.ocr else ()
            readings.append(
                {"id": document.id, "text": found.text, "condition": condition, "unsure": unsure}
                | cost
            )
    return readings


def characters(typed: str, reading: Record) -> tuple[int, int, int, int]:
    """Typed characters, errors, errors at or beside a listed character, and listed characters.

    Spaces and the width of a character do not count.
    """
    offsets = [n for n, character in enumerate(reading["text"]) if not character.isspace()]
    found = [unicodedata.normalize("NFKC", reading["text"][n]) for n in offsets]
    wanted = [unicodedata.normalize("NFKC", c) for c in typed if not c.isspace()]
    errors = listed = 0
    for change, i, j, k, m in SequenceMatcher(None, wanted, found, autojunk=False).get_opcodes():
        if change != "equal":
            errors += (size := max(j - i, m - k))
            listed += size * bool(set(offsets[max(k - 1, 0) : m + 1]) & set(reading["unsure"]))
    return len(wanted), errors, listed, len(reading["unsure"])


def fields(record: Record) -> list[str]:
    sentences = ([each[key] for each in record["defendants"]] for key in SENTENCE)
    values = [*(record[key] for key in FIELDS), *sentences]
    return [unicodedata.normalize("NFKC", json.dumps(v, ensure_ascii=False)) for v in values]


def row(condition: str, readings: list[Record], records: list[Record]) -> list[str]:
    pairs = list(zip(readings, records, strict=True))
    typed = {r["id"]: (r["text"], record) for r, record in pairs if r["condition"] == "typed"}
    own = [(r, record) for r, record in pairs if r["condition"] == condition]
    total, errors, listed, unsure = np.sum([characters(typed[r["id"]][0], r) for r, _ in own], 0)
    same = np.array([np.equal(fields(typed[r["id"]][1]), fields(record)) for r, record in own])
    pages, seconds = (sum(r[key] for r, _ in own) for key in ("pages", "seconds"))
    return [
        condition,
        f"{1 - errors / total:.2%} of {total:,}",
        f"{listed} of {errors}",
        f"{unsure / pages:.1f}",
        f"{same.sum()} of {same.size}",
        f"{same.all(axis=1).sum()} of {len(own)}",
        f"{seconds / pages:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readings", type=Path, help="a .jsonl file for the texts, reused if there")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--documents", type=int, default=8)
    parser.add_argument("--font", default=FONT, help="Noto Serif CJK")
    options = parser.parse_args()
    if not options.readings.exists():
        found = read_by_ocr(options.split, options.documents, options.font)
        write_bytes(options.readings, exports.to_jsonl(found))
    readings = [json.loads(line) for line in read_text(options.readings).splitlines()]
    command = [sys.executable, "-m", "legal_ner_core", "record", options.readings, "--json"]
    records = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    header = [
        "pages",
        "characters right",
        "errors listed",
        "listed a page",
        "fields alike",
        "records alike",
        "CPU seconds a page",
    ]
    print(markdown_table(header, (row(condition, readings, records) for condition in CONDITIONS)))


if __name__ == "__main__":
    main()
