"""A track: gold data under a name, described by the manifest in its folder."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import PositiveInt

from legal_ner_core import paths
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.formats import excerpts, exports
from legal_ner_core.formats.corpus import Corpus
from legal_ner_core.formats.public_sets import PUBLIC_SETS, PublicSet
from legal_ner_core.formats.reading import read_gold
from legal_ner_core.formats.versioned import VersionedFile

DEFAULT_TRACK = "cailie-test"
MANIFEST = "track.json"
EXCERPTS = "excerpts.jsonl"  # Gold under this name points into documents in the data folder.
DAILY_LIMIT = 3


class Manifest(VersionedFile):
    domain: str
    data: str  # A file in the track's folder, or the name of a public set, which is fetched.
    sha256: str
    split: str
    labelled_by: str
    labelled_by_chinese: str | None = None
    hidden: bool = False
    daily_limit: PositiveInt = DAILY_LIMIT  # Of submissions to a hidden track.
    left_out: list[str] = []  # The ids of its export's unlabelled tasks, which a system may answer.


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
    def public_set(self) -> PublicSet | None:
        return PUBLIC_SETS.get(self.manifest.data)

    def checked_file(self) -> Path:
        """Raises `UnavailableError` if the data is not here, or is not what the manifest names."""
        if self.public_set:
            return self.public_set.checked_folder()
        file = self.folder / self.manifest.data
        if not file.is_file() or sha256(file.read_bytes()) != self.manifest.sha256:
            raise UnavailableError.saying("gold_changed", file=file)
        if file.name == EXCERPTS:
            excerpts.collection_files(self.manifest.domain)
        return file

    @cached_property
    def gold(self) -> Corpus:
        if self.public_set:
            return Corpus(self.name, documents=self.public_set.load()[self.manifest.split])
        if (file := self.checked_file()).name == EXCERPTS:
            return Corpus(self.name, documents=excerpts.read_excerpts(file, self.manifest.domain))
        return replace(read_gold(file), name=self.name, left_out=self.manifest.left_out)

    @cached_property
    def used_labels(self) -> set[str]:
        return {entity.label for document in self.gold.documents for entity in document.entities}

    @property
    def labels(self) -> list[str]:
        """Those that a submission may use."""
        of_domain = DOMAINS.get(domain_of(self.used_labels), ())
        return list(dict.fromkeys([*of_domain, *sorted(self.used_labels)]))

    def has_data(self) -> bool:
        try:
            self.checked_file()
        except UnavailableError:
            return False
        return True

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
    return {name: track for name, track in _opened().items() if isinstance(track, Track)}


def broken_tracks() -> dict[str, LegalNerError]:
    """Those whose manifest cannot be read, each with the cause."""
    return {name: error for name, error in _opened().items() if not isinstance(error, Track)}


def track_named(name: str) -> Track:
    if track := find_track(name):
        return track
    raise LegalNerError.saying("track_unknown", name=name, known=", ".join(all_tracks()))


def find_track(name: str) -> Track | None:
    """In any case, as some file systems would. Raises if the track is there, but broken."""
    found = {each.casefold(): track for each, track in _opened().items()}.get(name.casefold())
    if isinstance(found, LegalNerError):
        raise found
    return found


def hosted_folder() -> Path:
    return paths.leaderboard_folder() / "tracks"


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _opened() -> dict[str, Track | LegalNerError]:
    return {
        file.parent.name: _open(file)
        for root in (paths.TRACKS, hosted_folder())
        for file in sorted(root.glob(f"*/{MANIFEST}"))
    }


def _open(file: Path) -> Track | LegalNerError:
    try:
        return Track(file.parent, Manifest.read(file))
    except OSError as error:
        return LegalNerError(f"{file}: {error.strerror}.")
    except LegalNerError as error:
        return error
