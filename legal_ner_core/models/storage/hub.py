"""Download from and upload to the Hugging Face Hub, or whatever HF_ENDPOINT names."""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path

import httpx2
from huggingface_hub import HfApi, constants, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError

from legal_ner_core.errors import Fault, LegalNerError

PATIENCE_SECONDS = 4
_DOWNLOADING = threading.Lock()

# Until when a repository is not asked for again, and why: models that lack one encoder wait once.
_failed: dict[tuple[str, str | None], tuple[float, "HubError"]] = {}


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
        with _DOWNLOADING:
            return _fetch(repository, revision, file_sets)
    except Exception as error:  # Whatever a network does, the models that need none must work.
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
    except LegalNerError:
        raise
    except Exception as error:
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


def _fetch(repository: str, revision: str | None, file_sets: Sequence[Sequence[str]]) -> Path:
    started = time.monotonic()
    if (failure := _failed.get((repository, revision))) and started < failure[0]:
        raise failure[1].with_traceback(None)
    try:
        # This also finds out, quickly and without the client's retries, whether the Hub answers.
        info = HfApi().model_info(repository, revision=revision, timeout=PATIENCE_SECONDS)
        present = {file.rfilename for file in info.siblings or ()}
        files = next((files for files in file_sets if present.issuperset(files)), None)
        if files is None:
            raise HubError.saying("hub_lacks_files", files=", ".join(file_sets[0]))
        with _without_xet():
            folder = snapshot_download(repository, revision=revision, allow_patterns=list(files))
        # The client may give back what an earlier, broken download left.
        if not all(Path(folder, name).is_file() for name in files):
            raise ConnectionError
        return Path(folder)
    except Exception as error:
        # The longer this failure took, the longer it is until the next wait.
        now = time.monotonic()
        _failed[repository, revision] = now + 10 * (now - started), _explained(error)
        raise


@contextmanager
def _without_xet() -> Iterator[None]:
    """Xet's storage is another host, which mirrors do not stand in for and firewalls refuse."""
    chosen, constants.HF_HUB_DISABLE_XET = constants.HF_HUB_DISABLE_XET, True
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_XET = chosen


def _explained(error: Exception) -> HubError:
    if isinstance(error, HubError):
        return error
    if isinstance(error, HFValidationError):
        return HubError.saying("hub_name_invalid")
    if isinstance(error, HfHubHTTPError):
        return HubError.saying("hub_status", status=error.response.status_code)
    if isinstance(error, OSError) and error.strerror:
        return HubError(error.strerror)
    if isinstance(error, JSONDecodeError | UnicodeDecodeError):
        return HubError.saying("hub_is_no_hub")
    if isinstance(error, ImportError) and "socks" in str(error).lower():
        return HubError.saying("hub_socks_proxy")
    if isinstance(error, httpx2.ReadTimeout):
        return HubError.saying("hub_silent")
    if isinstance(error, OSError | httpx2.HTTPError):
        return HubError.saying("hub_unreachable")
    return HubError.saying("hub_failed", kind=type(error).__name__)
