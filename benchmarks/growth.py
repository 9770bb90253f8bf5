"""Show that the rules take linear time: ten times the input, as a ratio of times in one run.

python benchmarks/growth.py
"""

import re
import time
from collections.abc import Callable

from legal_ner_core import Entity
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.review.case import Case
from legal_ner_core.web.workbench.example import JUDGMENT

_MARKED = {"item_value": r"\d+元", "stolen_item": r"手机\w+?部", "suspect": "邵青"}


def at(cue: str, filling: str) -> str:
    return JUDGMENT.replace(cue, cue + filling, 1)


TEXTS: dict[str, Callable[[int], str]] = {
    "amounts in one theft": lambda n: at(
        "窃得", "".join(f"手机{k}部价值{k}元、" for k in range(n))
    ),
    "thefts": lambda n: at("查明：", "2019年1月2日，邵青窃得手机一部，价值50元。" * (n // 3)),
    "sentences of reasoning": lambda n: at("本院认为，", "辩护人提出邵青系自首，不予采纳。" * n),
    "orders in a verdict": lambda n: at("如下：", "被告人邵青犯盗窃罪，判处拘役一个月。" * n),
    "lines in an entry": lambda n: at("农民，", "2016年1月2日被取保候审。" * n),
    "judgments": lambda n: JUDGMENT * (n // 100),
    **{f"{mark} alone": lambda n, mark=mark: mark * 10 * n for mark in "某*1（"},
}


def seconds(text: str) -> float:
    marks = ((label, m) for label, words in _MARKED.items() for m in re.finditer(words, text))
    entities = sorted(
        (Entity(*m.span(), label, m[0], 0.9) for label, m in marks), key=lambda e: e.span
    )
    case, start = Case("", text, "theft", tuple(entities)), time.process_time()
    assert case.tables and list(case.tables[0].doubts()) is not None and case.draft
    return time.process_time() - start


def main() -> None:
    times = {name: (seconds(text(1000)), seconds(text(10_000))) for name, text in TEXTS.items()}
    rows = [[name, f"{a:.2f}", f"{b:.2f}", f"{b / a:.1f}"] for name, (a, b) in times.items()]
    print(markdown_table(["ten times the", "seconds before", "seconds after", "ratio"], rows))


if __name__ == "__main__":
    main()
