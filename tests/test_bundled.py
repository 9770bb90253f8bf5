"""What ships: its size, its order, and the figures given for it."""

import pytest

from benchmarks.claims import claims_table
from legal_ner_core import paths
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.config import read_config
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.models.sources import named_sources
from legal_ner_core.training.recipe import load_recipe
from tests.fiction import keys

THEFT = paths.CHECKPOINTS / "theft"


def test_the_checkpoints_fit_a_wheel():
    assert sum(file.stat().st_size for file in paths.CHECKPOINTS.rglob("*")) < 90e6


@pytest.mark.parametrize("model", ARCHITECTURES)
def test_the_cpu_recipe_is_the_one_that_made_the_checkpoint(model):
    config, recipe = read_config(THEFT / model), load_recipe(model)
    settings = ARCHITECTURES[model].settings_class
    assert (config.architecture, settings(**config.settings)) == (model, settings(**recipe.model))
    assert config.training.schedule == recipe.training.model_dump(exclude_none=True)


def stated(path, row, column):
    line = next(line for line in path.read_text("utf-8").splitlines() if line.startswith(row))
    return float(line.split("|")[column].split()[0])


def on_card(model, split):
    return stated(THEFT / model / "README.md", f"| {split} | flat |", 5)


@pytest.mark.parametrize("model", ARCHITECTURES)
def test_the_docs_give_the_cards_score(model):
    assert stated(paths.ROOT / "README.md", f"| `{model}` |", 2) == on_card(model, "test")
    assert stated(paths.ROOT / "docs/results.md", f"| `{model}` |", 3) == on_card(model, "test")


@pytest.mark.parametrize("model", ARCHITECTURES)
@pytest.mark.parametrize("split", ["dev", "test"])
def test_the_leaderboard_gives_the_cards_score(model, split):
    report = built_in.recorded_result(track_named(f"cailie-{split}"), model).report
    assert round(report.flat.micro.f1, 1) == on_card(model, split)


def test_the_claims_page_gives_the_leaderboards_gaps():
    assert f"\n\n{claims_table()}\n\n" in (paths.ROOT / "docs/claims.md").read_text("utf-8")


def test_the_default_model_is_the_best_on_dev():
    scores = [on_card(model, "dev") for model in named_sources("theft")]
    assert scores == sorted(scores, reverse=True)


# A sample, since the whole split takes a minute a model; benchmarks/accuracy.py reads it all.
@pytest.mark.parametrize("model", ARCHITECTURES)
def test_the_leaderboards_predictions_are_the_checkpoints(model, bundled, cailie_split):
    stored = built_in.predictions(track_named("cailie-test"), model)[::10]
    found = bundled(model).extract_many(document.text for document in cailie_split["test"][::10])
    differing = [pair for pair in zip(stored, found, strict=True) if keys(pair[0]) != keys(pair[1])]
    assert len(differing) <= 1  # Another processor may break a near tie the other way.
