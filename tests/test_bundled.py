"""What ships: its size, its order, and the figures given for it."""

import re

import pytest

from benchmarks.claims import BY_TRACK, claims_table
from legal_ner_core import paths
from legal_ner_core.domains import MASKING
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.speeds import speeds_of
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.models.storage.config import read_config
from legal_ner_core.models.storage.sources import SourcesFile
from legal_ner_core.training.recipe import load_recipe
from legal_ner_core.training.splits import SPLIT_OF_DOMAIN
from tests.fiction import keys
from tests.needs import or_lacking

SOURCES = SourcesFile.read(paths.CHECKPOINTS / "sources.json").domains
FOR_DRAFTS = [(MASKING, model) for model in SOURCES.pop(MASKING)]  # These have no leaderboard.
BUNDLED = [(domain, model) for domain, models in SOURCES.items() for model in models]
each_bundled = pytest.mark.parametrize(("domain", "model"), BUNDLED)


def test_the_checkpoints_fit_a_wheel():
    """A wheel packs them a little, and holds a few MB besides; test_wheel.py weighs the whole."""
    assert sum(file.stat().st_size for file in paths.CHECKPOINTS.rglob("*")) < 105e6


@pytest.mark.parametrize(("domain", "model"), BUNDLED + FOR_DRAFTS)
def test_a_bundled_recipe_made_the_checkpoint(domain, model):
    config = read_config(paths.CHECKPOINTS / domain / model)
    recipe = load_recipe(model, "cpu" if domain == "theft" else domain)
    settings = ARCHITECTURES[model].settings_class
    assert (config.architecture, settings(**config.settings)) == (model, settings(**recipe.model))
    assert config.training.schedule == recipe.training.model_dump(exclude_none=True)


def stated(path, row, column):
    line = next(line for line in path.read_text("utf-8").splitlines() if re.match(row, line))
    return float(line.split("|")[column].split()[0])


def on_card(domain, model, split, spans="flat"):
    card = paths.CHECKPOINTS / domain / model / "README.md"
    return stated(card, rf"\| {split}[^|]*\| {spans} ", 5)


def track_of(domain, split):
    return track_named(f"{SPLIT_OF_DOMAIN[domain]}-{split}")


@each_bundled
def test_the_docs_give_the_cards_score(domain, model):
    score = on_card(domain, model, "test")
    assert stated(paths.ROOT / "README.md", rf"\| {domain} \| `{model}` ", 3) == score
    row = f"`{model}`" if domain == "theft" else f"{domain}: `{model}`"
    assert stated(paths.ROOT / "docs/results.md", rf"\| {row} ", 3) == score


@each_bundled
@pytest.mark.parametrize("split", ["dev", "test"])
def test_the_leaderboard_gives_the_cards_score(domain, model, split):
    report = built_in.recorded_result(track_of(domain, split), model).report
    assert round(report.flat.micro.f1, 1) == on_card(domain, model, split)


def test_the_plot_has_every_theft_model_at_the_docs_speed():
    speeds = speeds_of(track_of("theft", "test"))
    assert set(speeds) == {*SOURCES["theft"], "spacy", "feature-crf"}
    for system, speed in speeds.items():
        assert stated(paths.ROOT / "docs/speed.md", rf"\| `{system}` ", 3) == speed


@pytest.mark.parametrize("track", BY_TRACK)
def test_the_claims_page_gives_the_leaderboards_gaps(track):
    assert f"\n\n{claims_table(track)}\n\n" in (paths.ROOT / "docs/claims.md").read_text("utf-8")


@pytest.mark.parametrize("domain", SOURCES)
def test_the_default_model_is_casener_and_no_other_is_much_better_on_dev(domain):
    scores = {model: on_card(domain, model, "dev", "strict") for model in SOURCES[domain]}
    assert next(iter(scores)) == "casener"
    assert scores["casener"] >= max(scores.values()) - 0.5


# A sample, since a whole split takes a minute a model; the benchmarks read it all.
@each_bundled
def test_the_leaderboards_predictions_are_the_checkpoints(domain, model, bundled):
    track = track_of(domain, "test")
    with or_lacking():
        texts = [document.text for document in track.gold.documents[::10]]
    stored = built_in.runs(track, model)[0][::10]
    found = bundled(model, domain, exact=True).extract_many(texts)
    differing = [(a, b) for a, b in zip(stored, found, strict=True) if {*keys(a)} != {*keys(b)}]
    assert len(differing) <= 1  # Another processor may break a near tie the other way.
