"""Add a host's own track, or change one."""

import re

from legal_ner_core.document import Document
from legal_ner_core.domains import domain_of
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats import exports
from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.leaderboard import submissions
from legal_ner_core.leaderboard.tracks import (
    MANIFEST,
    Manifest,
    Track,
    find_track,
    hosted_folder,
    sha256,
)

_NAME = re.compile(r"\w[\w.-]{0,63}")


def add_track(
    name: str,
    gold: Corpus,
    labelled_by: str | None,
    *,
    hidden: bool | None,
    daily_limit: int | None,
    replacing: bool,
) -> Track:
    """Copy the gold into a new track, or into a hosted one, which keeps each setting left None."""
    if not _NAME.fullmatch(name):
        raise LegalNerError.saying("track_name_unfit")
    if daily_limit is not None and daily_limit < 1:
        raise LegalNerError.saying("track_limit_low")
    documents = _checked_gold(gold)
    content = exports.to_jsonl(map(exports.span_record, documents))
    given = {"labelled_by": labelled_by, "hidden": hidden, "daily_limit": daily_limit}
    settings = {key: value for key, value in given.items() if value is not None} | {
        "domain": domain_of({e.label for document in documents for e in document.entities}),
        "data": f"gold-{sha256(content)[:12]}.jsonl",  # So that a kill leaves the old track whole.
        "sha256": sha256(content),
        "left_out": gold.left_out,
    }
    if taken := find_track(name):
        _check_replaceable(taken, documents, sha256(content), replacing)
        submissions.settle_origins(taken)
        folder, kept = taken.folder, taken.manifest.model_dump()
        if labelled_by not in (None, taken.manifest.labelled_by):
            del kept["labelled_by_chinese"]
    elif labelled_by is None:
        raise LegalNerError.saying("track_needs_credit")
    else:
        folder, kept = hosted_folder() / name, {"split": "test"}
    manifest = Manifest.model_validate(kept | settings)
    write_bytes(folder / manifest.data, content)
    manifest.write(folder / MANIFEST)
    return Track(folder, manifest)


def _checked_gold(gold: Corpus) -> list[Document]:
    if not any(document.entities for document in gold.documents):
        raise LegalNerError.saying("corpus_no_entities", name=gold.name)
    if gold.ill_formed_runs:
        raise LegalNerError.saying("track_ill_formed", name=gold.name, count=gold.ill_formed_runs)
    return gold.documents


def _check_replaceable(
    track: Track, documents: list[Document], digest: str, replacing: bool
) -> None:
    if track.is_bundled:
        raise LegalNerError.saying("track_is_bundled", track=track.name)
    if not replacing:
        raise LegalNerError.saying("track_exists", track=track.name)
    if digest == track.manifest.sha256:
        return
    if {(d.id, d.text) for d in documents} != {(d.id, d.text) for d in track.gold.documents}:
        raise LegalNerError.saying("track_other_texts", track=track.name)
