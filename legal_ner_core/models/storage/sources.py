"""Where each named model comes from: a folder, or a Hub repository at a revision."""

import re
from collections.abc import Set
from pathlib import Path

from legal_ner_core import paths
from legal_ner_core.domains import DOMAINS, MASKING, domain_of
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.formats.versioned import VersionedFile
from legal_ner_core.models.settings import Settings
from legal_ner_core.models.storage.config import MODEL_FILES
from legal_ner_core.models.titles import TITLES

_REPOSITORY = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(@(?P<revision>\S+))?", re.ASCII)
_OWN_NAME = re.compile(r"\w[\w.-]{0,63}")


class FolderSource(Settings):
    folder: Path  # Relative to the file that names it.


class HubSource(Settings):
    repository: str
    revision: str | None = None


Source = FolderSource | HubSource


class SourcesFile(VersionedFile):
    domains: dict[str, dict[str, Source]] = {}  # A domain's models, the default first.


def sources_by_domain() -> dict[str, dict[str, Source]]:
    """The bundled sources, overridden and extended by the user's."""
    domains: dict[str, dict[str, Source]] = {}
    for path in (paths.CHECKPOINTS / "sources.json", paths.user_sources_file()):
        for name, sources in _read(path).domains.items():
            for model, source in sources.items():
                if isinstance(source, FolderSource):
                    source = FolderSource(folder=path.parent / source.folder.expanduser())
                domains.setdefault(name, {})[model] = source
    return domains


def kinds_of_documents() -> list[str]:
    """The domains that a person may choose."""
    return [domain for domain in sources_by_domain() if domain != MASKING]


def named_sources(domain: str) -> dict[str, Source]:
    if domain not in (domains := sources_by_domain()):
        raise LegalNerError.saying("models_no_domain", domain=domain, known=", ".join(domains))
    return domains[domain]


def own_models() -> dict[str, list[str]]:
    """The names that the user has listed, by domain."""
    listed = _read(paths.user_sources_file()).domains
    own = {domain: [name for name in each if name not in TITLES] for domain, each in listed.items()}
    return {domain: names for domain, names in own.items() if names}


def domains_listing(model: str) -> list[str]:
    domains = sources_by_domain()
    return [each for each in domains if model.casefold() in map(str.casefold, domains[each])]


def nearest_domain(labels: Set[str], model: str) -> str:
    """Of those that have a model of this name: the labels' own, or the one with most of them."""
    domains = domains_listing(model) or list(sources_by_domain())
    if (own := domain_of(labels)) in domains:
        return own
    return max(domains, key=lambda domain: len(labels & set(DOMAINS.get(domain, ()))))


def models_for_judgments(domain: str) -> list[str]:
    """Whole judgments are read by several domains' models, so those that share a pass go first."""
    return sorted(named_sources(domain), key=lambda model: model != "casener-shared")


def find_source(model: str | Path, domain: str) -> Source:
    """A string is a model's name before it is a folder, and a folder before it is a repository."""
    if isinstance(model, Path):
        return FolderSource(folder=model.expanduser())
    named = named_sources(domain)
    for name, source in named.items():
        if name.casefold() == model.casefold():
            return source
    if (folder := Path(model).expanduser()).is_dir():
        return FolderSource(folder=folder)
    if match := _REPOSITORY.fullmatch(model):
        return HubSource(**match.groupdict())
    if others := domains_listing(model):
        about = {"model": model, "domain": domain, "others": ", ".join(others)}
        raise LegalNerError.saying("model_of_another_domain", **about, known=", ".join(named))
    raise LegalNerError.saying("model_unknown", model=model, domain=domain, known=", ".join(named))


def folder_of(source: Source) -> Path:
    if isinstance(source, FolderSource):
        return source.folder
    from legal_ner_core.models.storage import hub  # Slow to import, and a folder does without it.

    try:
        return hub.download(source.repository, source.revision, [MODEL_FILES])
    except hub.HubError as error:
        raise UnavailableError.saying(
            "checkpoint_not_fetched", repository=source.repository, cause=error.cause
        ) from error


def check_own_name(name: str) -> None:
    if not _OWN_NAME.fullmatch(name) or name.casefold() in TITLES:
        raise LegalNerError.saying("model_name_unfit", name=name)


def list_own_model(domain: str, name: str, folder: Path) -> Path:
    source = FolderSource(folder=folder.resolve())
    return record_source(domain, name, source, paths.user_sources_file())


def record_source(domain: str, model: str, source: Source, path: Path | None = None) -> Path:
    path = path or paths.published_sources_file()
    listed = _read(path)
    listed.domains.setdefault(domain, {})[model] = source
    listed.write(path)
    return path


def _read(path: Path) -> SourcesFile:
    return SourcesFile.read(path) if path.exists() else SourcesFile()
