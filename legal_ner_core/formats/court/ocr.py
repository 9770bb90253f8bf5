"""The lines on a picture of a page, by RapidOCR, whose models come inside its package."""

import math
import os
import re
import threading
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median
from typing import Any

import numpy as np
from PIL import Image

from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.formats.court.lines import Line, Page, lines_of
from legal_ner_core.text.checks import has_chinese

LONG_SIDE = 1750  # Pixels. A4 at 150 dots an inch.
SURE = 0.9  # A character of lower probability is listed for checking.

_LEAST_SKIPPED = 0.65  # Of a character's width.
_MOST_UNSURE_SHARE = 0.3
# The model often gives a Chinese mark in its narrow form. Between digits that may be right.
_NARROW_MARK = re.compile(r"[()]|(?<![0-9])[,;:]|[,;:](?![0-9])")
_FULL_WIDTH = str.maketrans("(),;:", "（），；：")
_ENGINE = threading.Lock()
_MODELS = {"Det": "PP-OCRv6_det_small.onnx", "Rec": "PP-OCRv6_rec_small.onnx"}
_SETTINGS = {
    "Det.limit_side_len": 32,  # Or it would enlarge a strip to a page's height.
    "Global.log_level": "critical",
    "Global.return_single_char_box": True,
    "Global.return_word_box": True,
    "Global.text_score": 0.0,  # An unsure line is to be listed, not dropped.
    "Global.use_cls": False,  # It would right the lines of a page on its head, in reverse order.
}


def page_of(picture: Image.Image, name: str, number: int) -> Page:
    """A page may lie on its side or its head, and then little of it is read with certainty."""
    picture = picture.convert("RGB")
    picture.thumbnail((LONG_SIDE, LONG_SIDE))
    for turn in (0, 180, 90, 270):
        page = _read(picture.rotate(turn, expand=True), name, number)
        if page is not None:
            return page
    raise LegalNerError.saying("ocr_illegible", name=name, page=number)


def _read(picture: Image.Image, name: str, number: int) -> Page | None:
    with _ENGINE:
        try:
            found = _engine()(picture)
        except ImportError as error:
            raise UnavailableError.saying("ocr_not_installed", name=name, page=number) from error
    height = picture.height / picture.width
    if not getattr(found, "txts", None):
        return Page([], height, is_scan=True)
    boxes = np.asarray(found.boxes, float) / picture.width
    along, down = boxes[:, 1] - boxes[:, 0], boxes[:, 3] - boxes[:, 0]
    lengths = np.hypot(*along.T)
    if lengths.sum() < np.hypot(*down.T).sum():
        return None
    skew = median(math.atan2(y, x) for x, y in along[lengths >= lengths.max() / 2])
    turning = np.array([[math.cos(skew), -math.sin(skew)], [math.sin(skew), math.cos(skew)]])
    centre = np.array([0.5, height / 2])
    grey = np.asarray(picture.convert("L"))
    level = (boxes - centre) @ turning + centre
    pieces = [
        _piece(text, _unsure(text, characters, grey), box)
        for text, characters, box in zip(found.txts, found.word_results, level, strict=True)
        if not _is_aslant(text, box)
    ]
    read, unsure = sum(len(p.text) for p in pieces), sum(len(p.unsure) for p in pieces)
    if unsure > _MOST_UNSURE_SHARE * read and len(pieces) > 2:
        return None
    return Page(lines_of(pieces), height, is_scan=True)


def _is_aslant(text: str, box: Any) -> bool:
    """As a watermark is, or the words around a seal."""
    across, down = box[1] - box[0]
    return len(text) > 1 and abs(down) > 0.3 * abs(across)


def _piece(text: str, unsure: set[int], box: Any) -> Line:
    (left, _), (right, _) = box.min(axis=0), box.max(axis=0)
    height = math.dist(box[0], box[3])
    # The box is wider than its text, and its height says less of the type's size than its length.
    margin = 0.15 * height
    em = min((right - left - 2 * margin) / sum(map(_advance, text)), height)
    if has_chinese(text):
        text = _NARROW_MARK.sub(lambda mark: mark[0].translate(_FULL_WIDTH), text)
    return Line(text, left + margin, right - margin, fmean(box[:, 1]), em, tuple(sorted(unsure)))


def _unsure(text: str, characters: Any, grey: Any) -> set[int]:
    """Those of low probability, and each that follows ink in which no character was read."""
    # The library gives a probability for every character, but a box for none of the spaces.
    scores = [score for _, score, _ in characters]
    printed = [n for n, character in enumerate(text) if not character.isspace()]
    unsure = {n for n in printed if n < len(scores) and scores[n] < SURE}
    centres = (np.mean(box, axis=0) for _, _, box in characters)
    steps = [
        (n, (a + b) / 2, math.dist(a, b), (_advance(text[m]) + _advance(text[n])) / 2)
        for (m, a), (n, b) in pairwise(zip(printed, centres, strict=False))
        if text[m].isalnum() and text[n].isalnum()
    ]
    em = median(distance / advance for _, _, distance, advance in steps) if steps else 0
    for n, (x, y), distance, advance in steps:
        if distance > (advance + _LEAST_SKIPPED) * em:
            between = grey[max(int(y - em / 2), 0) : int(y + em / 2) + 1]
            middle = between[:, max(int(x - em / 8), 0) : int(x + em / 8) + 1]
            if middle.size and middle.min() < 0.75 * np.median(between):
                unsure.add(n)
    return unsure


def _advance(character: str) -> float:
    return 0.55 if character.isascii() else 1


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    # Given no path, it would download a model that it finds missing or changed.
    folder = Path(rapidocr.__file__).with_name("models")
    settings: dict[str, Any] = {
        f"{part}.model_path": str(folder / file) for part, file in _MODELS.items()
    }
    if (threads := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        settings["EngineConfig.onnxruntime.intra_op_num_threads"] = int(threads)
    return rapidocr.RapidOCR(params=_SETTINGS | settings)
