"""Print the table of docs/labelling.md: the sets' sizes, and how far two readings of test agree.

python benchmarks/agreement.py
"""

from collections import Counter

from legal_ner_core.domains import DOMAINS
from legal_ner_core.evaluation.report import Report, evaluate
from legal_ner_core.formats.excerpts import COLLECTIONS, read_excerpts
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.training.splits import load_split


def agreement(domain: str) -> Report:
    """The second reading, scored against the first."""
    track = track_named(f"{domain}-test")
    first = {document.id: document for document in track.gold.documents}
    second = read_excerpts(track.folder / "second-reading.jsonl", domain)
    return evaluate([first[d.id] for d in second], [d.entities for d in second])


def table(domain: str) -> str:
    split, agreed = load_split(domain), agreement(domain).strict
    sets = [split.train, split.dev, split.test, track_named(f"{domain}-fiction").gold.documents]
    counts = [Counter(e.label for d in documents for e in d.entities) for documents in sets]
    rows = [["sentences", *(f"{len(documents):,}" for documents in sets), ""]]
    by_label = {
        f"`{label}`": ([n[label] for n in counts], agreed.by_label[label])
        for label in DOMAINS[domain]
    }
    by_label["all mentions"] = [n.total() for n in counts], agreed.micro
    for name, (mentions, score) in by_label.items():
        rows.append([name, *(f"{n:,}" for n in mentions), f"{score.f1:.1f} ({score.support})"])
    return markdown_table([domain, "train", "dev", "test", "fiction", "agreement"], rows)


if __name__ == "__main__":
    print(*map(table, COLLECTIONS), sep="\n\n")
