"""The `legal-ner` command. Each subcommand imports its heavy parts only when it runs."""

import io
import os
import sys
from collections.abc import Sequence

from legal_ner_core.cli import (
    app,
    data,
    evaluate,
    extract,
    label,
    leaderboard,
    offences,
    publish,
    record,
    redact,
    train,
)
from legal_ner_core.cli.parser import Parser
from legal_ner_core.cli.shared import complain, say
from legal_ner_core.errors import LegalNerError

_COMMANDS = {
    "app": app,
    "extract": extract,
    "record": record,
    "offences": offences,
    "redact": redact,
    "evaluate": evaluate,
    "label": label,
    "train": train,
    "data": data,
    "leaderboard": leaderboard,
    "publish": publish,
}


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console's code page may lack a character.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = Parser(
        prog="legal-ner",
        description=say("help_product"),
        # An abbreviation that works today would break when a later flag shares its start.
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in _COMMANDS.items():
        summary = say(f"help_command_{name}")
        command.add_arguments(
            commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        )
    options = parser.parse_args(arguments)
    try:
        return _COMMANDS[options.command].run(options) or 0
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (LegalNerError, OSError) as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
