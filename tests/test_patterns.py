"""Every pattern does what the examples beside it say."""

import dataclasses
import importlib
import inspect
import pkgutil

import pytest

from legal_ner_core import charges, judgment, masking
from legal_ner_core.text.pattern import Pattern

MODULES = [
    importlib.import_module(module.name)
    for package in (judgment, charges, masking)
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
]


def within(name, value):
    if isinstance(value, Pattern):
        yield value, name
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        yield from within(name, vars(value))
    elif isinstance(value, dict) and not name.endswith("__"):
        for key, each in value.items():
            yield from within(f"{name}.{key}", each)
    elif isinstance(value, tuple):
        yield from within(name, dict(enumerate(value)))


PATTERNS = dict(each for module in MODULES for each in within(module.__name__, vars(module)))


@pytest.mark.parametrize("pattern", PATTERNS, ids=PATTERNS.values())
def test_a_pattern_finds_its_examples_and_ignores_the_others(pattern):
    found = {text: (m := pattern.search(text)) and m[pattern.group] for text in pattern.finds}
    assert found == pattern.finds != {}
    assert [text for text in pattern.ignores if pattern.search(text)] == []


def test_no_pattern_goes_without_examples():
    assert [m.__name__ for m in MODULES if "re.compile" in inspect.getsource(m)] == []
