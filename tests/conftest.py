import functools
import os
import shutil

import pytest
import torch
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import sync_playwright

from legal_ner_core import Recognizer
from legal_ner_core.cli import main
from legal_ner_core.formats.public_sets import CAILIE
from legal_ner_core.training.material import Material
from legal_ner_core.training.run import train
from tests.fiction import DOCUMENTS, tiny_recipe, write_tiny_encoder
from tests.needs import lacking, or_lacking
from tests.servers import running_app


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """Neither read nor change the sources and submissions of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEGAL_NER_SOURCES", str(tmp_path_factory.mktemp("config") / "sources.json"))
        patch.setenv("LEGAL_NER_LEADERBOARD", str(tmp_path_factory.mktemp("leaderboard")))
        patch.setenv("LEGAL_NER_DEVICE", "cpu")
        patch.setenv("LEGAL_NER_LANGUAGE", "en")
        yield


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return write_tiny_encoder(tmp_path_factory.mktemp("tiny-bert"))


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory, tiny_encoder):
    """The folder of a tiny model of the given architecture, fitted to DOCUMENTS."""

    @functools.cache
    def fit(model):
        folder = tmp_path_factory.mktemp(model)
        material = Material(DOCUMENTS, DOCUMENTS, [], "Fictional sentences")
        train(tiny_recipe(model, tiny_encoder), material, folder, torch.device("cpu"))
        return folder

    return fit


@pytest.fixture(scope="session")
def bundled():
    """The bundled model of the given name, or the domain's best."""

    @functools.cache
    def load(model=None, domain="theft", exact=False):
        with or_lacking():
            return Recognizer.load(model, domain, exact=exact)

    return load


@pytest.fixture(scope="session")
def cailie_split():
    with or_lacking():
        return CAILIE.load()


@pytest.fixture
def command(capsysbinary):
    """Run `legal-ner` in this process, for its exit status, output and error output."""

    def run(*arguments):
        capsysbinary.readouterr()
        status = main([str(argument) for argument in arguments])
        output, errors = capsysbinary.readouterr()
        return status, output.decode(), errors.decode()

    return run


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("LEGAL_NER_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path)
        except BrowserError:
            lacking("No browser: install Chromium, or name one in LEGAL_NER_BROWSER.")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def app_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="session")
def app(app_folder, bundled):
    """The address of the app with the bundled models."""
    bundled("sbener")  # Fetches the encoder, or skips.
    with running_app(app_folder) as url:
        yield url


@pytest.fixture
def empty_leaderboard(tmp_path, monkeypatch):
    monkeypatch.setenv("LEGAL_NER_LEADERBOARD", str(tmp_path / "leaderboard"))
