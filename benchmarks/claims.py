"""Print the tables of docs/claims.md, from the leaderboard's result records.

python benchmarks/claims.py

A row of several runs counts by its mean, and the interval then covers the choice of seed too.
"""

from legal_ner_core.evaluation.report import gap
from legal_ner_core.evaluation.runs import MeanScores
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard.board import open_board
from legal_ner_core.leaderboard.tracks import track_named
from legal_ner_core.models.titles import model_title

# The paper, its claim, the gain it reports, the system that should win, and the other.
CLAIMS = [
    ("SBENER", "it beats LEBERT", "+1.28 F1", "sbener", "lebert"),
    ("SBENER", "the gate helps", "+0.24 F1", "sbener", "sbener-no-gate"),
    ("BOCNER", "BERT beats static vectors", "+11.42 F1", "bocner", "bilstm-crf"),
    ("BOCNER", "ON-LSTM beats BiLSTM", "", "bocner", "bert-bilstm-crf"),
    ("BOCNER", "ON-LSTM adds to BERT", "", "bocner", "bert-crf"),
    ("BOCNER", "a BiLSTM harms BERT", "", "bert-crf", "bert-bilstm-crf"),
    ("DDATE", "relative beats absolute positions", "", "ddate", "transformer-crf"),
    ("DDATE", "it beats a BiLSTM", "about +0.6 F1", "ddate", "bilstm-crf"),
    ("DDATE", "it beats a GRU", "", "ddate", "gru-crf"),
    ("DDATE", "a plain Transformer beats a BiLSTM", "", "transformer-crf", "bilstm-crf"),
    ("food", "a BiLSTM beats features", "", "bilstm-crf", "feature-crf"),
    ("food", "attention helps", "+4.33 precision", "bilstm-attention-crf", "bilstm-crf"),
    ("food", "BERT helps", "+2.43 precision", "bert-bilstm-attention", "bilstm-attention-crf"),
]
BY_TRACK = {
    "cailie-test": CLAIMS,
    "ruling-test": [("DDATE", "it beats a BiLSTM", "about +0.6 F1", "ddate", "bilstm-crf")],
    "food-test": [
        ("food", "a BiLSTM beats features", "", "bilstm-crf", "feature-crf"),
        ("food", "it beats a BiLSTM", "", "bert-bilstm-attention", "bilstm-crf"),
    ],
}


def finding(first: MeanScores | None, second: MeanScores | None) -> list[str]:
    if not (first and second):
        return ["", "", "not measured"]
    lead = gap(first, second)
    assert lead.interval
    low, high = lead.interval
    direction = "supported" if lead.f1 > 0 else "contradicted"
    return [
        f"{len(first.runs)}, {len(second.runs)}",
        f"{lead.f1:+z.1f} ({low:+.1f} to {high:+.1f})",
        f"**{direction}**" if lead.distinguishable else "not distinguishable",
    ]


def claims_table(track: str) -> str:
    flat = {e.key: e.report.flat for e in open_board(track_named(track)).entries}
    rows = [
        [*claim, f"{model_title(a)} − {model_title(b)}", *finding(flat.get(a), flat.get(b))]
        for *claim, a, b in BY_TRACK[track]
    ]
    return markdown_table(
        ["paper", "claim", "as reported", "our test", "runs", "gap", "verdict"], rows
    )


if __name__ == "__main__":
    print(*map(claims_table, BY_TRACK), sep="\n\n")
