"""Find the people, goods, sums, times and places in Chinese court documents.

The names in `__all__` are the public interface; every submodule is internal.
"""

from legal_ner_core.document import Entity
from legal_ner_core.errors import LegalNerError
from legal_ner_core.explanation import Explanation
from legal_ner_core.judgment.model import Judgment
from legal_ner_core.reader import read_judgment, read_judgments
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.reports.records import record_table

__all__ = [
    "Entity",
    "Explanation",
    "Judgment",
    "LegalNerError",
    "Recognizer",
    "read_judgment",
    "read_judgments",
    "record_table",
]
