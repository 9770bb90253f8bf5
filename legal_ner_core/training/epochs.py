"""What each epoch trains on: the examples, varied afresh, in shuffled batches."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from legal_ner_core.text.batches import batches_by_length
from legal_ner_core.training.examples import Example
from legal_ner_core.training.recipe import Schedule
from legal_ner_core.training.rewording import Rewording
from legal_ner_core.training.substitution import varied
from legal_ner_core.training.unusual_names import with_unusual_names


class Epochs:
    """Every choice follows from the seed and the epoch."""

    def __init__(
        self,
        train: Sequence[Example],
        schedule: Schedule,
        domain: str,
        words: Mapping[str, Sequence[str]],
    ) -> None:
        self._train, self._schedule = train, schedule
        self._rewording = Rewording(domain, train, words)
        self._variations = min(schedule.variations or schedule.epochs, schedule.epochs)

    def batches(self, epoch: int) -> list[list[Example]]:
        schedule = self._schedule
        random = Random(f"{schedule.seed} {epoch % self._variations}")
        fresh = self._varied(random)
        if epoch >= self._variations:  # The same sentences come in another order.
            random = Random(f"{schedule.seed} {epoch}")
        random.shuffle(fresh)
        batches = list(
            batches_by_length(
                fresh, lambda x: len(x.text), schedule.batch_characters, schedule.batch_sentences
            )
        )
        random.shuffle(batches)
        return batches

    def every_example(self) -> Iterator[Example]:
        for epoch in range(self._variations):
            for batch in self.batches(epoch):
                yield from batch

    def _varied(self, random: Random) -> list[Example]:
        schedule = self._schedule
        fresh = varied(self._train, schedule.substitution, random)
        if schedule.unusual_names:
            fresh = [with_unusual_names(x, schedule.unusual_names, random) for x in fresh]
        if share := schedule.rewording:
            reword = self._rewording.apply
            fresh = [reword(x, random) if random.random() < share else x for x in fresh]
        return fresh
