"""Measure the masked draft on published judgments, with fictional names and numbers put back.

python benchmarks/masking.py [--split dev]

What the court had masked must go again. Its judges, clerks, defendants and lawyers must stay.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from random import Random

from accuracy import UNSEEN_GIVEN

from legal_ner_core import Entity, Recognizer, paths
from legal_ner_core.document import outermost
from legal_ner_core.formats.files import read_text
from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.masking.draft import changes_for
from legal_ner_core.reader import Reader
from legal_ner_core.text.names import COMMON_SURNAMES

GO_NAMED, GO_UNTITLED = "go: victims and witnesses", "go: other people the court masked"
GO_NUMBERS, STAY = "go: ID, phone and account numbers", "stay: defendants, lawyers and the court"

_HAN = r"[\u4e00-\u9fff]"
_MASKED = re.compile(
    f"[{COMMON_SURNAMES}]某(?:某|[甲乙丙丁戊己庚]|[1-9](?![0-9年月日时元万]))?+"
    "(?![某省市县区镇乡村路街]|小区|公司|有限|酒店|宾馆|超市|网吧|医院)"
)
_STARRED = re.compile(
    r"(?:(?P<id>身份证?号码?)|(?P<phone>电话|手机号码?)|卡号|账号)[为是:：]?(?P<number>[0-9]*[*＊×xX]{3,}[0-9*＊×xX]*)"
)
_PUBLIC = re.compile(
    rf"^\s*(?:(?:上诉人（)?(?:原审)?被告人）?|(?:指定)?辩护人)({_HAN}{{2,3}})，"
    rf"|^\s*(?:审\s*判\s*[长员]|人民陪审员|书\s*记\s*员)\s*({_HAN}\s*{_HAN}{{1,2}})\s*$",
    re.MULTILINE,
)


def unmasked(text: str, random: Random) -> tuple[str, list[Entity]]:
    """The text with its masks filled, and its mentions, each labelled with what must happen."""
    given: dict[str, str] = defaultdict(
        lambda: "".join(random.sample(UNSEEN_GIVEN, random.choice([1, 2, 2])))
    )
    fillings = [
        *(
            Entity(*m.span(), _group(m[0], text), m[0][0] + given[m[0]])
            for m in _MASKED.finditer(text)
        ),
        *(
            Entity(*m.span("number"), GO_NUMBERS, _number(m, random))
            for m in _STARRED.finditer(text)
        ),
        *(
            Entity(*m.span(), STAY, m[0])
            for name in {first or second for first, second in _PUBLIC.findall(text)}
            if "某" not in name
            for m in re.finditer(re.escape(name), text)
        ),
    ]
    filled, mentions, read = "", [], 0
    for filling in outermost(fillings):
        filled += text[read : filling.start] + filling.text
        mentions.append(Entity(len(filled) - len(filling.text), len(filled), filling.label))
        read = filling.end
    return filled + text[read:], [mention for mention in mentions if mention.label]


def _group(mask: str, text: str) -> str:
    """A court may choose to mask a defendant, accomplice or lawyer, so those count neither way."""
    whole = f"{mask}(?![某甲乙丙丁戊己庚1-9])"
    if re.search(
        f"(?:被告人|罪犯|同案[人犯]|嫌疑人|辩护人|检察员)）?{whole}|{whole}（[^（）]*(?:另案|已判|在逃)",
        text,
    ):
        return ""
    return GO_NAMED if re.search(f"(?:被害人|证人|鉴定人){whole}", text) else GO_UNTITLED


def _number(match: re.Match[str], random: Random) -> str:
    if match["id"]:
        born = f"{random.randint(1960, 1995)}0{random.randint(1, 9)}15"
        return f"990101{born}{random.randint(1000, 9999)}"
    return (
        f"199{random.randrange(10**8):08}"
        if match["phone"]
        else f"62{random.randrange(10**17):017}"
    )


def outcomes(split: str) -> Iterator[tuple[str, bool]]:
    folder = paths.data_folder() / "documents"
    lines = (
        x
        for name in ("criminal", "theft")
        for x in read_text(folder / f"{name}.jsonl").splitlines()
    )
    random = Random(1)
    filled = [unmasked(d["text"], random) for d in map(json.loads, lines) if d["split"] == split]
    reader = Reader(cache(lambda domain: Recognizer.load(domain=domain)))
    for (_, mentions), judgment in zip(filled, reader.read([t for t, _ in filled]), strict=True):
        changed = {at for change in changes_for(judgment) for at in range(*change.span)}
        for mention in mentions:
            inside = range(mention.start, mention.end)
            is_right = (
                changed.isdisjoint(inside) if mention.label == STAY else changed.issuperset(inside)
            )
            yield mention.label, is_right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    hits: dict[str, list[bool]] = {group: [] for group in (GO_NAMED, GO_UNTITLED, GO_NUMBERS, STAY)}
    for group, is_right in outcomes(parser.parse_args().split):
        hits[group].append(is_right)
    rows = [[g, f"{len(h):,}", f"{100 * sum(h) / len(h):.1f}"] for g, h in hits.items() if h]
    print(markdown_table(["mentions that must", "number", "right, in percent"], rows))


if __name__ == "__main__":
    main()
