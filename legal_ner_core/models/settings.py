"""The typed settings that recipes give and checkpoints record."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    model_validator,
)

from legal_ner_core.errors import invalid_fields, listing

Share = Annotated[float, Field(ge=0, le=1)]
Even = Annotated[int, Field(gt=0, multiple_of=2)]
Unit = Literal["characters", "bigrams", "words"]


class Settings(BaseModel):
    """A misspelt setting is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def parse(cls, values: dict[str, Any], origin: str) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise listing(f"{origin} has faulty settings:", invalid_fields(error)) from error


class EncoderSettings(Settings):
    name: str  # A Hub repository or a folder.
    revision: str | None = None
    rank: NonNegativeInt  # Of the low-rank updates; 0 fine-tunes the whole encoder.
    dropout: Share


class TableSettings(Settings):
    """A table of skip-gram vectors, pruned to the most frequent entries."""

    entries: PositiveInt
    width: PositiveInt
    fewest_documents: PositiveInt = 1  # An entry of the corpus must occur in so many of them.


class ModelSettings(Settings):
    needed_tables: ClassVar[tuple[Unit, ...]] = ()

    dropout: Share
    encoder: EncoderSettings | None = None
    tables: dict[Unit, TableSettings] = {}

    @model_validator(mode="after")
    def _has_its_tables(self) -> Self:
        if set(self.tables) != set(self.needed_tables):
            raise ValueError(f"the tables must be exactly {list(self.needed_tables)}")
        return self
