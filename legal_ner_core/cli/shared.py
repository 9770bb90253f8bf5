"""What several subcommands have in common."""

import argparse
import sys


def complain(error: Exception, about: str | None = None) -> None:
    message = str(error)
    if isinstance(error, OSError) and error.filename:
        about, message = error.filename, f"{error.strerror}."
    print("legal-ner:", *([f"{about}:"] if about else []), message, file=sys.stderr)


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", help="cpu, cuda or cuda:N (default: CUDA when present)")
