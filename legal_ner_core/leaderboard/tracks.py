"""A track: gold data under a name, described by the manifest in its folder."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import PositiveInt

from legal_ner_core import paths
from legal_ner_core.document import Document
from legal_ner_core.domains import domain_of
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.formats import cailie, excerpts, exports
from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.formats.versioned import VersionedFile

DEFAULT_TRACK = "cailie-test"
MANIFEST = "track.json"
EXCERPTS = "excerpts.jsonl"  # Gold under this name points into documents in the data folder.
DAILY_LIMIT = 3

_NAME = re.compile(r"\w[\w.-]{0,63}")


class Manifest(VersionedFile):
    domain: str
    data: str  # A file in the track's folder, or "cailie", which is fetched.
    sha256: str
    split: str
    labelled_by: str
    labelled_by_chinese: str | None = None
    hidden: bool = False
    daily_limit: PositiveInt = DAILY_LIMIT  # Of submissions to a hidden track.


@dataclass(frozen=True)
class Track:
    folder: Path
    manifest: Manifest

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_bundled(self) -> bool:
        return self.folder.parent == paths.TRACKS

    @property
    def is_cailie(self) -> bool:
        return self.manifest.data == "cailie"

    def checked_file(self) -> Path:
        """Raises `UnavailableError` if the data is not here, or is not what the manifest names."""
        if self.is_cailie:
            return cailie.checked_file()
        file = self.folder / self.manifest.data
        if not file.is_file() or _sha256(file.read_bytes()) != self.manifest.sha256:
            raise UnavailableError.saying("gold_changed", file=file)
        if file.name == EXCERPTS:
            excerpts.collection_files(self.manifest.domain)
        return file

    @cached_property
    def gold(self) -> Corpus:
        if self.is_cailie:
            return Corpus(self.name, documents=cailie.load()[self.manifest.split])
        if (file := self.checked_file()).name == EXCERPTS:
            return Corpus(self.name, documents=excerpts.read_excerpts(file, self.manifest.domain))
        return read_gold(file)

    def downloads(self) -> dict[str, bytes]:
        """What anyone may have, by file name."""
        documents = self.gold.documents
        files = {
            "texts.jsonl": exports.to_jsonl({"id": d.id, "text": d.text} for d in documents),
            "template.jsonl": exports.to_jsonl({"id": d.id, "entities": []} for d in documents),
        }
        if not self.manifest.hidden:
            files["gold.jsonl"] = exports.to_jsonl(map(exports.span_record, documents))
        return files


def all_tracks() -> dict[str, Track]:
    """The bundled tracks, then the host's. A host's keeps its name if a release takes it too."""
    return {
        file.parent.name: Track(file.parent, Manifest.read(file))
        for root in (paths.TRACKS, _hosted_folder())
        for file in sorted(root.glob(f"*/{MANIFEST}"))
    }


def track_named(name: str) -> Track:
    if track := _find(name):
        return track
    raise LegalNerError(f"The track {name!r} is unknown. Use one of: {', '.join(all_tracks())}.")


def add_track(
    name: str, gold_file: Path, labelled_by: str, *, hidden: bool, daily_limit: int, replacing: bool
) -> Track:
    """Copy the gold into a new track, or give a hosted one new labels or settings."""
    if not _NAME.fullmatch(name):
        raise LegalNerError("A track's name takes up to 64 letters, digits, dots and hyphens.")
    if daily_limit < 1:
        raise LegalNerError("The daily limit must be at least 1.")
    gold = read_gold(gold_file)
    labels = {entity.label for document in gold.documents for entity in document.entities}
    if not labels:
        raise LegalNerError(f"{gold_file} has no entities. Give a labelled file.")
    if gold.ill_formed_runs:
        raise LegalNerError(
            f"{gold_file} has {gold.ill_formed_runs} ill-formed tag runs, such as I without B, "
            "which would be lost. Correct them first."
        )
    content = exports.to_jsonl(map(exports.span_record, gold.documents))
    manifest = Manifest(
        domain=domain_of(labels),
        data=f"gold-{_sha256(content)[:12]}.jsonl",  # So that a kill leaves the old track whole.
        sha256=_sha256(content),
        split="test",
        labelled_by=labelled_by,
        hidden=hidden,
        daily_limit=daily_limit,
    )
    track = Track(_hosted_folder() / name, manifest)
    if taken := _find(name):
        _check_replaceable(taken, gold.documents, manifest, replacing)
        track = replace(taken, manifest=manifest)
    write_bytes(track.folder / manifest.data, content)
    manifest.write(track.folder / MANIFEST)
    return track


def _check_replaceable(
    track: Track, documents: list[Document], manifest: Manifest, replacing: bool
) -> None:
    if track.is_bundled:
        raise LegalNerError(f"{track.name} is a bundled track. Choose another name.")
    if not replacing:
        raise LegalNerError(f"{track.name} exists. Choose another name, or add --replace.")
    if manifest.sha256 == track.manifest.sha256:
        return
    if {(d.id, d.text) for d in documents} != {(d.id, d.text) for d in track.gold.documents}:
        raise LegalNerError(
            f"The ids or texts differ from those of {track.name}, so its submissions could not "
            "be scored again. Choose another name."
        )


def _find(name: str) -> Track | None:
    """In any case, as some file systems would."""
    return {t.name.casefold(): t for t in all_tracks().values()}.get(name.casefold())


def _hosted_folder() -> Path:
    return paths.leaderboard_folder() / "tracks"


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
