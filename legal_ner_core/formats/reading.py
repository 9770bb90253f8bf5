"""Open a file of documents in whichever format it has, and refuse it whole if it has faults."""

import re
from pathlib import Path

from legal_ner_core.document import UNKNOWN_LABEL, Document
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import streaming
from legal_ner_core.formats.columns import parse_columns
from legal_ner_core.formats.corpus import Corpus, unusable
from legal_ner_core.formats.filed import Failure, Filed
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.records import parse_records

# A tag file may hold a brace too, but a tag follows it.
_JSON_RECORD = re.compile(r"""\{\s*["']""")
_NAMING_FIELDS = ("court", "plaintiffs", "defendants", "third_parties", "judges", "clerks")


def read_gold(path: Path) -> Corpus:
    corpus = read_partly_labelled(path)
    if any(e.label == UNKNOWN_LABEL for document in corpus.documents for e in document.entities):
        raise LegalNerError.saying("corpus_is_no_gold", name=path, label=UNKNOWN_LABEL)
    return corpus


def read_partly_labelled(path: Path) -> Corpus:
    corpus = _parse_labelled(read_text(path), str(path), as_predictions=False)
    corpus.raise_faults()
    return corpus


def read_predictions(path: Path) -> Corpus:
    return parse_predictions(read_text(path), str(path))


def parse_predictions(content: str, name: str) -> Corpus:
    """Texts are optional. Faults are kept, to be listed with those found against the gold."""
    return _parse_labelled(content, name, as_predictions=True)


def read_texts(path: Path, split: str | None = None, column: str | None = None) -> list[Document]:
    """A file of any kind. With `split`, rows that name another split are left out."""
    items = list(streaming.unchecked(str(path), column=column))
    if faults := [item.fault() for item in items if isinstance(item, Failure)]:
        raise unusable(str(path), faults)
    documents = [
        Document(d.id, d.text, block=d.block, on_record=_names_in(d.columns.get("meta")))
        for d in items
        if isinstance(d, Filed) and not (split and d.columns.get("split") not in (split, None, ""))
    ]
    if not documents:
        fault = "corpus_lacks_split" if items else "input_no_documents"
        raise LegalNerError.saying(fault, name=path, split=split)
    return documents


def _names_in(meta: object) -> tuple[str, ...]:
    """Of OpenLaw's record. A file may keep anything else under that key."""
    fields = map(meta.get, _NAMING_FIELDS) if isinstance(meta, dict) else ()
    listed = (name for each in fields for name in (each if isinstance(each, list) else [each]))
    return tuple(name for name in listed if isinstance(name, str))


def _parse_labelled(content: str, name: str, *, as_predictions: bool) -> Corpus:
    if _JSON_RECORD.search(content):
        return _not_empty(parse_records(content, name, as_predictions=as_predictions))
    return _not_empty(parse_columns(content, name))


def _not_empty(corpus: Corpus) -> Corpus:
    if not corpus.documents and not corpus.faults:
        fault = "corpus_no_annotations" if corpus.unlabelled else "input_no_documents"
        raise LegalNerError.saying(fault, name=corpus.name)
    return corpus
