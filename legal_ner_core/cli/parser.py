"""A parser that names the usual mistakes on a command line in the user's language."""

import argparse
import re
from typing import NoReturn

from legal_ner_core.cli.shared import say
from legal_ner_core.wording import phrase

# The English of each is argparse's own message, which has no translation.
_MISTAKES = (
    "usage_required",
    "usage_unknown",
    "usage_choice",
    "usage_value",
    "usage_no_value",
    "usage_clash",
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        for key in _MISTAKES:
            pattern = re.escape(phrase(key, "en", a="\0", b="\0", c="\0")).replace("\0", "(.*)")
            if match := re.fullmatch(pattern, message):
                super().error(say(key, **dict(zip("abc", match.groups(), strict=False))))
        super().error(message)
