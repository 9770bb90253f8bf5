"""What a run says as it goes."""

import sys

from tqdm import tqdm

from legal_ner_core.errors import Fault
from legal_ner_core.wording import system_language


def said(key: str, /, **values: object) -> str:
    return Fault.saying(key, **values).spoken(system_language())


def report(key: str, /, **values: object) -> None:
    tqdm.write(said(key, **values), file=sys.stderr)
