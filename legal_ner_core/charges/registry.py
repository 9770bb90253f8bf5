"""Every family of crimes that has a table."""

from legal_ner_core.charges.family import Family
from legal_ner_core.charges.theft import THEFT

FAMILIES = (THEFT,)


def family_for(domain: str) -> Family | None:
    """`theft-12` is a kind of `theft`."""
    return next((family for family in FAMILIES if domain.startswith(family.domain)), None)
