"""Plant slips in real judgments, and count those that draw their doubt.

python benchmarks/slips.py [--split dev]

The places come from plain searches of the text, and the terms from the model-labelled readings, so
neither owes anything to the code that is measured.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random

from records import documents, readings

from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.judgment.checks import SLIPS
from legal_ner_core.judgment.fields import Record
from legal_ner_core.judgment.pipeline import judgment_of

_NUMERALS = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一"]
_LENGTH = "(?:[一二两三四五六七八九十]+(?:年[零又]?|个月))+"

Planted = tuple[str, str]  # The reason that it should draw, and the text.
Replacing = Callable[[str, str], str | None]  # Puts words in the place of a pattern's group.


def in_words(months: int) -> str:
    years, rest = divmod(months, 12)
    tens = f"{_NUMERALS[years // 10] * (years > 19)}十" * (years > 9)
    return f"{tens}{_NUMERALS[years % 10]}年" * bool(years) + f"{_NUMERALS[rest]}个月" * bool(rest)


def planted(text: str, defendant: Record, random: Random) -> Iterator[Planted]:
    """In the order that the last verdict gives one defendant."""
    name, months = text[slice(*defendant["name"])], defendant["months"]
    verdict = max((match.end() for match in re.finditer("判决如下", text)), default=len(text))
    orders = list(
        re.compile(f"{re.escape(name)}犯.*?(?=犯罪所得|[被上][告诉]人|$)", re.S).finditer(
            text, verdict
        )
    )
    if len(orders) != 1 or re.search("撤销|维持", text[verdict : orders[0].start()]):
        return
    start, end = orders[0].span()

    def replaced(pattern: str, words: str) -> str | None:
        match = re.compile(pattern).search(text, start, end)
        return match and text[: match.start(1)] + words + text[match.end(1) :]

    changes: list[tuple[str, str | None]] = [
        ("no_party", text[:start] + name[:-1] + random.choice("珩砚岫") + text[start + len(name) :])
    ]
    if months and months == int(months):
        changes += _of_terms(text[start:end], defendant, random, replaced)
    if defendant["probation_months"] and (reasoning := text.rfind("本院认为")) > 0:
        at = text.index("。", reasoning) + 1
        changes.append(("recidivist", f"{text[:at]}被告人{name}系累犯，应当从重处罚。{text[at:]}"))
    yield from ((reason, changed) for reason, changed in changes if changed)


def _of_terms(
    order: str, defendant: Record, random: Random, replaced: Replacing
) -> Iterator[tuple[str, str | None]]:
    months, is_combined = int(defendant["months"]), "决定执行" in order
    served = f"{'决定执行' if is_combined else '判处'}(?:有期徒刑|拘役)({_LENGTH})"
    if defendant["penalty"] == "imprisonment" and not is_combined:
        # Few real verdicts combine, so a second charge of six months is planted with the slip.
        combined = in_words(random.choice([months + 8, max(months, 6) - 1]))
        second = f"；犯赌博罪，判处有期徒刑六个月，决定执行有期徒刑{combined}"
        yield "combined", replaced(served, in_words(months) + second)
    if defendant["probation_months"]:
        too_short = in_words(months - 1 if months > 1 else 1)
        yield "probation_length", replaced(f"缓刑({_LENGTH})", random.choice([too_short, "六年"]))
        if defendant["penalty"] == "imprisonment":
            yield "probation_term", replaced(served, in_words(random.randint(37, 60)))
    elif re.search(r"\d+日起?，?[至到]\d{4}年", order) and _was_held_throughout(defendant):
        other = max(1, months + random.choice([-2, -1, 1, 2, 12]))
        yield "term_dates", replaced(served, in_words(other + (other == months)))


def _was_held_throughout(defendant: Record) -> bool:
    return all(kind in ("detained", "arrested") for kind, _ in defendant["custody"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev", "test"], default="test")
    split, random = parser.parse_args().split, Random(1)
    read, caught, doubted = readings(split), defaultdict[str, list[bool]](list), []
    for document in (d for d in documents(split) if d["file"] in ("criminal", "theft")):
        doubted.append({doubt.reason for doubt in judgment_of(document["text"]).doubts})
        for defendant in read.get(document["id"], {}).get("defendants", ()):
            for reason, text in planted(document["text"], defendant, random):
                caught[reason].append(any(d.reason == reason for d in judgment_of(text).doubts))
    shares = {f"planted: {reason}": caught[reason] for reason in SLIPS} | {
        "planted: all": [hit for hits in caught.values() for hit in hits],
        "as published: any slip": [not reasons.isdisjoint(SLIPS) for reasons in doubted],
        "as published: any doubt": list(map(bool, doubted)),
    }
    rows = [[name, f"{sum(hits)} of {len(hits)}"] for name, hits in shares.items()]
    print(markdown_table(["slips", "doubted"], rows))


if __name__ == "__main__":
    main()
