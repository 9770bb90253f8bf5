"""Open a file of documents in whichever format it has, and refuse it whole if it has faults."""

import re
from pathlib import Path

from legal_ner_core.document import UNKNOWN_LABEL, Document
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import court
from legal_ner_core.formats.columns import parse_columns
from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.records import parse_records

# A tag file may hold a brace too, but a tag follows it.
_JSON_RECORD = re.compile(r"""\{\s*["']""")


def read_gold(path: Path) -> Corpus:
    corpus = read_partly_labelled(path)
    if any(e.label == UNKNOWN_LABEL for document in corpus.documents for e in document.entities):
        raise LegalNerError.saying("corpus_is_no_gold", name=path, label=UNKNOWN_LABEL)
    return corpus


def read_partly_labelled(path: Path) -> Corpus:
    corpus = _parse_labelled(read_text(path), str(path), required=("text", "entities"))
    corpus.raise_faults()
    return corpus


def read_predictions(path: Path) -> Corpus:
    return parse_predictions(read_text(path), str(path))


def parse_predictions(content: str, name: str) -> Corpus:
    """Texts are optional. Faults are kept, to be listed with those found against the gold."""
    return _parse_labelled(content, name, required=("entities",))


def is_batch(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".json")


def read_texts(path: Path, split: str | None = None) -> list[Document]:
    """A batch of `id` and `text`, or one court file."""
    if not is_batch(path):
        return [Document(str(path), court.text_of(path.read_bytes(), str(path)))]
    corpus = parse_records(read_text(path), str(path), required=("text",), split=split)
    corpus.raise_faults()
    if split and not corpus.documents:
        raise LegalNerError.saying("corpus_lacks_split", name=path, split=split)
    return _not_empty(corpus).documents


def _parse_labelled(content: str, name: str, required: tuple[str, ...]) -> Corpus:
    if _JSON_RECORD.search(content):
        return _not_empty(parse_records(content, name, required=required))
    return _not_empty(parse_columns(content, name))


def _not_empty(corpus: Corpus) -> Corpus:
    if not corpus.documents and not corpus.faults:
        raise LegalNerError.saying("input_no_documents", name=corpus.name)
    return corpus
