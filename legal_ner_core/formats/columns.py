"""Two-column tag files (BIO, IOBS, BIOES, BMES): a character and its tag on each line."""

import re
from itertools import accumulate, groupby

from legal_ner_core.document import Document, Entity
from legal_ner_core.domains import canonical_label
from legal_ner_core.errors import Fault
from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.text.tags import OUTSIDE, from_tags

# The token may itself be a space.
_ROW = re.compile(r"(?:\s*(\S+)|(\s))\s+(?:O|([BIMES])[-_](\S+))\s*", re.IGNORECASE)
_NOT_A_ROW = Fault.saying("corpus_not_a_tag_row")


def parse_columns(content: str, name: str) -> Corpus:
    corpus = Corpus(name, has_ids=False)
    sentences = []
    rows = enumerate(re.split("\r\n?|\n", content), 1)
    for is_sentence, group in groupby(rows, lambda row: _has_token(row[1])):
        if is_sentence and (parsed := _parse_rows(list(group), corpus)):
            sentences.append(parsed)
    marks_ends = any(tag[0] in "ME" for sentence in sentences for _, _, tag in sentence)
    for number, sentence in enumerate(sentences, 1):
        lines, tokens, tags = zip(*sentence, strict=True)
        spans, ill_formed = from_tags(tags, marks_ends=marks_ends)
        offsets = [0, *accumulate(map(len, tokens))]
        entities = tuple(Entity(offsets[e.start], offsets[e.end], e.label) for e in spans)
        corpus.add(lines[0], Document(str(number), "".join(tokens), entities))
        corpus.ill_formed_runs += ill_formed
    return corpus


def _has_token(row: str) -> bool:
    return bool(row.strip()) and not row.startswith("-DOCSTART-")


def _parse_rows(rows: list[tuple[int, str]], corpus: Corpus) -> list[tuple[int, str, str]]:
    parsed = []
    for line, row in rows:
        if match := _ROW.fullmatch(row):
            token, space, prefix, label = match.groups()
            tag = f"{prefix.upper()}-{canonical_label(label)}" if prefix else OUTSIDE
            parsed.append((line, token or space, tag))
        else:
            corpus.faults.append((line, _NOT_A_ROW))
    return parsed
