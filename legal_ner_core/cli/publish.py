"""Push a checkpoint to the Hugging Face Hub, and make that its source."""

import argparse
from pathlib import Path

from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.storage.config import CARD, MODEL_FILES, read_config
from legal_ner_core.models.storage.sources import HubSource, record_source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the checkpoint's folder")
    parser.add_argument("repository", metavar="OWNER/NAME", help="created if it does not exist")
    parser.add_argument("--name", help="the model's name in the app (default: its architecture)")
    parser.add_argument("--private", action="store_true", help="create a private repository")


def run(options: argparse.Namespace) -> None:
    from legal_ner_core.models.storage import hub

    config = read_config(options.folder)
    encoder = config.settings.get("encoder")
    if encoder and encoder["rank"] and Path(encoder["name"]).is_absolute():
        raise LegalNerError(
            f"This checkpoint needs the encoder in {encoder['name']}, which others cannot fetch. "
            "Put the encoder on the Hub, and give its name and revision in config.json."
        )
    files = (*MODEL_FILES, CARD)
    repository, commit = hub.upload(options.folder, files, options.repository, options.private)
    print(f"Published {repository}@{commit}.")
    name = options.name or config.architecture
    path = record_source(config.domain, name, HubSource(repository=repository, revision=commit))
    print(f"{path} now gives it as the source of {name} for {config.domain}.")
