"""Download from and upload to the Hugging Face Hub, or whatever HF_ENDPOINT names."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

import httpx2
from huggingface_hub import HfApi, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError

from legal_ner_core.errors import Fault, LegalNerError

PATIENCE_SECONDS = 4
_RETRY_AFTER_SECONDS = 20
_FAILURES = (OSError, httpx2.HTTPError, HFValidationError)

# So that three models which lack the same encoder wait for a silent network only once.
_unanswered_at: dict[str, float] = {}


class HubError(LegalNerError):
    """The Hub did not give the files. The message is a clause, for the caller to explain."""

    @property
    def cause(self) -> Fault:
        return Fault(str(self), self.chinese)


def download(repository: str, revision: str | None, file_sets: Sequence[Sequence[str]]) -> Path:
    """A cached folder, named after its commit, with the first set of files the repository has.

    A pinned revision that is already cached makes no request at all.
    """
    cached = None
    try:
        cached = _cached(repository, revision, file_sets)
        if cached and re.fullmatch("[0-9a-f]{40}", revision or ""):
            return cached
        present = _list_files(repository, revision)
        files = next((files for files in file_sets if present.issuperset(files)), None)
        if files is None:
            raise HubError.saying("hub_lacks_files", files=", ".join(file_sets[0]))
        return Path(snapshot_download(repository, revision=revision, allow_patterns=list(files)))
    except _FAILURES as error:
        if cached:
            return cached
        raise _explained(error) from error


def upload(folder: Path, files: Sequence[str], repository: str, private: bool) -> tuple[str, str]:
    """The repository's full name, and the commit that now holds the files."""
    api = HfApi()
    try:
        repository = api.create_repo(repository, private=private, exist_ok=True).repo_id
        if private and not api.model_info(repository).private:  # One that exists stays as it is.
            raise LegalNerError(
                f"{repository} exists and is public, so nothing was uploaded. "
                "Make it private on the Hub, or give another name."
            )
        commit = api.upload_folder(
            repo_id=repository,
            folder_path=folder,
            allow_patterns=list(files),
            commit_message="Publish a legal-ner checkpoint",
        )
    except _FAILURES as error:
        raise LegalNerError(
            f"{repository} was not published: {_explained(error)}. Check the name, and log in "
            "with `hf auth login` and a token that may write."
        ) from error
    return repository, commit.oid


def _cached(
    repository: str, revision: str | None, file_sets: Sequence[Sequence[str]]
) -> Path | None:
    for files in file_sets:
        found = [try_to_load_from_cache(repository, name, revision=revision) for name in files]
        if all(isinstance(path, str) for path in found):
            return Path(str(found[0])).parent
    return None


def _list_files(repository: str, revision: str | None) -> set[str]:
    """Also finds out, quickly and without the client's retries, whether the Hub answers."""
    api = HfApi()
    if time.monotonic() - _unanswered_at.get(api.endpoint, -float("inf")) < _RETRY_AFTER_SECONDS:
        raise TimeoutError
    try:
        info = api.model_info(repository, revision=revision, timeout=PATIENCE_SECONDS)
    except httpx2.TransportError:
        _unanswered_at[api.endpoint] = time.monotonic()
        raise
    return {file.rfilename for file in info.siblings or ()}


def _explained(error: Exception) -> HubError:
    if isinstance(error, HFValidationError):
        return HubError.saying("hub_name_invalid")
    if isinstance(error, HfHubHTTPError):
        return HubError.saying("hub_status", status=error.response.status_code)
    if isinstance(error, OSError) and error.strerror:
        return HubError(error.strerror)
    return HubError.saying("hub_unreachable")
