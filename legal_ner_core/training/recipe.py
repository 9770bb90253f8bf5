"""A recipe: an architecture, its settings, and how to fit it."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.files import read_text
from legal_ner_core.models.settings import Settings, Share

RECIPES = Path(__file__).with_name("recipes")
BASELINES = tomllib.loads((RECIPES / "baselines.toml").read_text("utf-8"))


class Schedule(Settings):
    seed: NonNegativeInt = 1
    epochs: PositiveInt
    batch_characters: PositiveInt
    batch_sentences: PositiveInt | None = None
    learning_rate: PositiveFloat
    # By a part's name, such as "crf" or "query". Of two nested parts, the inner one counts.
    part_learning_rates: dict[str, PositiveFloat] = {}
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
        raise LegalNerError(f"The model {model!r} is unknown. Use one of: {known}.")
    bundled = {path.suffixes[0][1:]: path for path in sorted(RECIPES.glob(f"{model}.*.toml"))}
    path = bundled.get(recipe, Path(recipe))
    if not path.is_file():
        raise LegalNerError(
            f"There is no recipe {recipe!r}. Use {', '.join(bundled)} or a TOML file."
        )
    try:
        values = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise LegalNerError(f"{path} is not valid TOML: {error}") from error
    if values.get("architecture", model) != model:
        raise LegalNerError(f"{path} is a recipe for {values['architecture']}, not for {model}.")
    for change in [*preset, *changes]:
        _apply(change, values)
    name = Path(recipe).name + (", with changes" if changes else "")
    values |= {"architecture": model, "name": name, "baseline": baseline}
    return Recipe.parse(values, "The recipe")


def _apply(change: str, values: dict[str, Any]) -> None:
    setting, equals, written = change.partition("=")
    *tables, key = setting.strip().split(".")
    for table in tables:
        values = values.setdefault(table, {})
        if not isinstance(values, dict):
            raise LegalNerError(f"{table} in {change!r} is a value, and holds no settings.")
    if not equals:
        raise LegalNerError(f"{change!r} has no value. Write it like model.gate=false.")
    try:
        values[key] = tomllib.loads(f"value = {written}")["value"]
    except tomllib.TOMLDecodeError:
        values[key] = written  # A shell has eaten the quotes around a name.
