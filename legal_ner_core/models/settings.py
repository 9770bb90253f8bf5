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

from legal_ner_core.errors import Fault, invalid_fields, listing

Share = Annotated[float, Field(ge=0, le=1)]
Even = Annotated[int, Field(gt=0, multiple_of=2)]
Unit = Literal["characters", "bigrams", "words"]


class Settings(BaseModel):
    """A misspelt setting is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def parse(cls, values: dict[str, Any], origin: str | Fault) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            heading = Fault.saying("settings_faulty", origin=origin)
            raise listing(heading.english, invalid_fields(error), heading.chinese) from error


class EncoderSource(Settings):
    name: str  # A Hub repository or a folder.
    revision: str | None = None


class EncoderSettings(EncoderSource):
    rank: NonNegativeInt  # Of the low-rank updates; 0 fine-tunes the whole encoder.
    dropout: Share

    @property
    def is_tuned_whole(self) -> bool:
        """If so, a checkpoint holds the encoder. Otherwise it names one, which models share."""
        return not self.rank


class FrozenEncoderSettings(EncoderSettings):
    """The encoder's first layers, which training leaves as they are."""

    layers: PositiveInt
    rank: Literal[0] = 0
    dropout: Share = 0

    @property
    def is_tuned_whole(self) -> bool:
        return False


class TableSettings(Settings):
    """A table of skip-gram vectors, pruned to the most frequent entries."""

    entries: PositiveInt
    width: PositiveInt
    fewest_documents: PositiveInt = 1  # An entry of the corpus must occur in so many of them.
    unknown_share: Share | None = None  # Instead of the model's.
    start_from: EncoderSource | None = None  # For characters: its embeddings replace skip-grams.


class ModelSettings(Settings):
    needed_tables: ClassVar[tuple[Unit, ...]] = ()

    dropout: Share
    encoder: EncoderSettings | None = None
    tables: dict[Unit, TableSettings] = {}

    @model_validator(mode="after")
    def _has_its_tables(self) -> Self:
        if set(self.tables) != set(self.needed_tables):
            raise ValueError(f"the tables must be exactly {list(self.needed_tables)}")
        if any(table.start_from for unit, table in self.tables.items() if unit != "characters"):
            raise ValueError("only the table of characters can start from an encoder")
        return self
