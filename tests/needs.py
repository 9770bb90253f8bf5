"""Tests that need more than the checkout skip without it, unless told that they must run."""

import os
from contextlib import contextmanager

import pytest

from legal_ner_core.errors import UnavailableError


def lacking(reason):
    if os.environ.get("LEGAL_NER_REQUIRE_ALL"):
        pytest.fail(f"{reason} (LEGAL_NER_REQUIRE_ALL is set)", pytrace=False)
    pytest.skip(reason)


@contextmanager
def or_lacking():
    try:
        yield
    except UnavailableError as error:
        lacking(str(error))
