"""Tests that need more than the checkout skip without it, unless told that they must run."""

import os

import pytest


def lacking(reason):
    if os.environ.get("LEGAL_NER_REQUIRE_ALL"):
        pytest.fail(f"{reason} (LEGAL_NER_REQUIRE_ALL is set)", pytrace=False)
    pytest.skip(reason)
