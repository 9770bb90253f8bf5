"""What several subcommands have in common."""

import argparse
import sys

from tqdm import tqdm


def complain(error: Exception, about: str | None = None) -> None:
    message = str(error)
    if isinstance(error, OSError) and error.filename:
        about, message = error.filename, f"{error.strerror}."
    tqdm.write(": ".join(filter(None, ["legal-ner", about, message])), sys.stderr)


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", help="cpu, cuda or cuda:N (default: CUDA when present)")


def add_exact(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--exact", action="store_true", help="compute in full precision, which is slower on a CPU"
    )
