"""A recipe: an architecture, its settings, and how to fit it."""

import tomllib
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.files import read_text
from legal_ner_core.models.settings import Settings, Share

RECIPES = Path(__file__).with_name("recipes")
BASELINES = tomllib.loads((RECIPES / "baselines.toml").read_text("utf-8"))


class Schedule(Settings):
    seed: NonNegativeInt = 1
    epochs: PositiveInt
    fewest_steps: PositiveInt | None = None  # On little text, epochs are added to reach so many.
    batch_characters: PositiveInt
    batch_sentences: PositiveInt | None = None
    learning_rate: PositiveFloat
    # By a part's name, such as "crf" or "query". Of two nested parts, the inner one counts.
    part_learning_rates: dict[str, PositiveFloat] = {}
    rate_scale: PositiveFloat | None = None  # Multiplies every learning rate.
    warmup: Share
    weight_decay: NonNegativeFloat
    clip: PositiveFloat
    substitution: Share
    unusual_names: Share | None = None  # Of people, who get a nickname or a transliterated name.
    rewording: Share | None = None  # Of sentences, which get other mentions and phrases.
    # So many epochs have fresh changes, and later ones repeat them: a frozen encoder's states keep.
    variations: PositiveInt | None = None


class Recipe(Settings):
    name: str
    architecture: str
    baseline: str | None = None
    model: dict[str, Any]
    training: Schedule


def load_recipe(model: str, recipe: str = "cpu", changes: Sequence[str] = ()) -> Recipe:
    """A model's or baseline's recipe, or a TOML file, with changes such as "model.gate=false"."""
    model = model.casefold()
    baseline, preset = None, []
    if model in BASELINES:
        baseline, model, preset = model, BASELINES[model]["model"], BASELINES[model]["changes"]
    models = sorted({path.name.partition(".")[0] for path in RECIPES.glob("*.*.toml")})
    if model not in models:
        known = ", ".join([*models, *BASELINES])
        raise LegalNerError.saying("recipe_model_unknown", model=model, known=known)
    bundled = {path.suffixes[0][1:]: path for path in sorted(RECIPES.glob(f"{model}.*.toml"))}
    path = bundled.get(recipe, Path(recipe))
    if not path.is_file():
        raise LegalNerError.saying("recipe_unknown", recipe=recipe, known=", ".join(bundled))
    try:
        values = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise LegalNerError.saying("recipe_not_toml", file=path, cause=error) from error
    if (other := values.get("architecture", model)) != model:
        raise LegalNerError.saying("recipe_of_another", file=path, other=other, model=model)
    for change in preset:
        _apply(change, values)
    about = {"architecture": model, "name": Path(recipe).name, "baseline": baseline}
    return with_changes(values | about, changes)


def with_changes(values: dict[str, Any], changes: Sequence[str]) -> Recipe:
    changed = deepcopy(values)
    for change in changes:
        _apply(change, changed)
    changed |= {key: values[key] for key in ("architecture", "baseline")}
    changed["name"] = values["name"] + (", with changes" if changes else "")
    return Recipe.parse(changed, Fault.saying("the_recipe"))


def _apply(change: str, values: dict[str, Any]) -> None:
    setting, equals, written = change.partition("=")
    *tables, key = setting.strip().split(".")
    for table in tables:
        values = values.setdefault(table, {})
        if not isinstance(values, dict):
            raise LegalNerError.saying("recipe_no_table", table=table, change=change)
    if not equals:
        raise LegalNerError.saying("recipe_no_value", change=change)
    try:
        values[key] = tomllib.loads(f"value = {written}")["value"]
    except tomllib.TOMLDecodeError:
        values[key] = written  # A shell has eaten the quotes around a name.
