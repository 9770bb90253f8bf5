"""The files of a masked draft. None is handed over while it holds a name that was masked."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Pt

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.in_place.editing import Story, WordFile
from legal_ner_core.formats.in_place.package import texts_in
from legal_ner_core.formats.kinds import naming_damage
from legal_ner_core.formats.word import new_file
from legal_ner_core.judgment.sections import sections_of
from legal_ner_core.masking.cautions import DOUBTS
from legal_ner_core.masking.last_check import Originals
from legal_ner_core.masking.margins import edits_for_margins
from legal_ner_core.masking.operators import Change, masked
from legal_ner_core.reports.sheet import Sheet, cell, workbook
from legal_ner_core.review.case import Case
from legal_ner_core.text import wraps
from legal_ner_core.text.reading import Reading
from legal_ner_core.wording import Language, phrase

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_TITLES = {"法院": 22, "书": 26}  # In points, by how the line ends. The text has 16.
_CONTEXT = 12


class Draft:
    """Of the judgments that one file holds. `word_file` is that file, if it is a docx."""

    def __init__(self, cases: Sequence[Case], word_file: bytes | None = None) -> None:
        self._cases, self._originals = cases, Originals()
        for case in cases:
            self._originals.note(case.to_mask, case.made, case.kept_words)
        self._file, self._margins, self._margin_edits = None, "", list[Change]()
        if word_file:
            with naming_damage(cases[0].name):
                self._file = WordFile(word_file)
            self._mask(self._file)

    @property
    def margins(self) -> str:
        """The headers, footers, notes and alt text, as the draft has them."""
        return masked(self._margins, self._margin_edits).strip()

    def cautions(self) -> list[Fault]:
        """What a person should look at, besides reading the draft."""
        cautions = []
        for name, find in DOUBTS.items():
            spans = ((c, span) for c in self._cases for span in find(c.to_mask, c.changes))
            if words := dict.fromkeys(c.judgment.reading.words(span) for c, span in spans):
                cautions.append(Fault.saying(f"draft_{name}", words="、".join(words)))
        has_pictures = self._file is not None and self._file.has_pictures
        return cautions + [Fault.saying("draft_has_pictures")] * has_pictures

    def check(self) -> None:
        """Raises as `txt` or `docx` would."""
        self.txt()
        self.docx()

    def txt(self) -> bytes:
        text = "".join(case.draft for case in self._cases)
        self._check([("txt", text)])
        return text.encode(errors="replace")

    def docx(self) -> bytes:
        content = self._file.content() if self._file else _newly_set(self._cases)
        with naming_damage(self._cases[0].name):
            self._check(texts_in(content))
        return content

    def changes(self, language: Language) -> Iterator[tuple[str, ...]]:
        sources = [(case.name, case.text, case.edits, "body") for case in self._cases]
        sources.append((self._cases[0].name, self._margins, self._margin_edits, "margins"))
        for name, text, edits, place in sources:
            for edit in edits:
                start, end = edit.span
                yield (
                    name,
                    phrase(f"changed_in_{place}", language),
                    phrase(f"masking_{edit.kind}", language),
                    text[start:end],
                    edit.replacement,
                    " ".join(text[max(0, start - _CONTEXT) : end + _CONTEXT].split()),
                )

    def _mask(self, file: WordFile) -> None:
        """A review that an earlier release saved may space a table's cells otherwise."""
        read = "".join(case.text for case in self._cases)
        if "".join(file.body.text.split()) != "".join(read.split()):
            raise LegalNerError.saying("draft_of_another_file", name=self._cases[0].name)
        ours, theirs = _places_of_ink(read), _places_of_ink(file.body.text)
        edits, offset = [], 0
        for case in self._cases:
            for edit in case.edits:
                first, end = (bisect_left(ours, offset + at) for at in edit.span)
                if first < end:
                    edits.append((theirs[first], theirs[end - 1] + 1, edit.replacement))
            offset += len(case.text)
        file.body.replace(edits)
        self._mask_margins(file.margins)

    def _mask_margins(self, margins: Story) -> None:
        first, self._margins = self._cases[0], margins.text
        rules = replace(first.rules, always_keep=first.kept_words)
        if margins.text.strip():
            self._margin_edits = edits_for_margins(margins.text, first.to_mask, first.made, rules)
        margins.replace([(*edit.span, edit.replacement) for edit in self._margin_edits])

    def _check(self, parts: Iterable[tuple[str, str]]) -> None:
        for part, text in parts:
            if left := self._originals.left_in(text):
                words = "、".join(sorted(left))
                name = self._cases[0].name
                raise LegalNerError.saying("draft_refused", name=name, words=words, part=part)


def list_of_changes(drafts: Iterable[Draft], language: Language) -> bytes:
    """A workbook for the court's own files."""
    columns = [f"change_{name}" for name in ("place", "kind", "from", "to", "context")]
    rows = [list(map(cell, row)) for draft in drafts for row in draft.changes(language)]
    return workbook([Sheet("changes", ["document", *columns], rows)], language)


def _places_of_ink(text: str) -> list[int]:
    return [at for at, character in enumerate(text) if not character.isspace()]


def _newly_set(cases: Sequence[Case]) -> bytes:
    """As courts set theirs: titles centred, the case number and signatures to the right."""
    file = new_file()
    for case in cases:
        reading = Reading(case.draft)
        sections = sections_of(reading)
        for start, end in wraps.lines(case.draft):
            if not (words := _NOT_IN_XML.sub("", reading.words((start, end))).strip()):
                continue
            middle = (start + end) // 2
            kind = next((each.kind for each in sections if middle < each.span[1]), None)
            paragraph = file.add_paragraph()
            run, layout = paragraph.add_run(words), paragraph.paragraph_format
            size = next((size for last, size in _TITLES.items() if words.endswith(last)), None)
            if kind == "heading" and size:
                layout.alignment, run.font.size = WD_ALIGN_PARAGRAPH.CENTER, Pt(size)
                run.element.get_or_add_rPr().get_or_add_rFonts().set(qn("w:eastAsia"), "宋体")
            elif kind in ("heading", "signatures"):
                layout.alignment, layout.right_indent = WD_ALIGN_PARAGRAPH.RIGHT, Pt(32)
            else:
                layout.alignment, layout.first_line_indent = WD_ALIGN_PARAGRAPH.JUSTIFY, Pt(32)
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()
