"""What a submission must satisfy before anything of it is stored."""

import unicodedata

from legal_ner_core import limits
from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.alignment import align
from legal_ner_core.formats.files import decode
from legal_ner_core.formats.reading import parse_predictions
from legal_ner_core.leaderboard import built_in
from legal_ner_core.leaderboard.results import Predictions
from legal_ner_core.leaderboard.tracks import Track
from legal_ner_core.models.titles import TITLES


def checked_name(written: str, track: Track) -> str:
    name, limit = " ".join(written.split()), limits.SUBMISSION_NAME
    if not name or any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in name):
        raise LegalNerError(
            "Give the submission a name, without invisible characters.",
            "请填写名称，其中不能有不可见字符。",
        )
    if len(name) > limit.most:
        raise LegalNerError(
            f"A name may have {limit.most} characters ({limit.variable}). Shorten it.",
            f"名称最多 {limit.most} 个字（{limit.variable}），请缩短。",
        )
    if folded(name) in map(folded, [*TITLES, *TITLES.values(), *built_in.systems(track)]):
        raise LegalNerError(
            f"{name!r} is the name of a built-in system. Add your team's name to it.",
            f"{name!r} 是内置系统的名称，请加上您的队名。",
        )
    return name


def folded(name: str) -> str:
    """Alike for names that differ only in case, width, spaces or hyphens."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if unicodedata.category(c) not in ("Zs", "Pd", "Pc"))


def check_size(size: int, file_name: str) -> None:
    limit = limits.SUBMISSION_MEGABYTES
    if size > limit.most * 2**20:
        raise LegalNerError(
            f"{file_name} is over the limit of {limit.most} MB ({limit.variable}). "
            "Leave out the texts: ids and spans are enough.",
            f"{file_name} 超过了 {limit.most} MB 的上限（{limit.variable}）。"
            "可以去掉原文，只保留 id 和实体范围。",
        )


def checked_predictions(content: bytes, file_name: str, track: Track) -> tuple[Predictions, int]:
    """The predictions, and how many ill-formed tag runs are left out of them."""
    check_size(len(content), file_name)
    file, limit = parse_predictions(decode(content, file_name), file_name), limits.SUBMISSION_SPANS
    crowded = Fault(
        f"it has over {limit.most:,} spans ({limit.variable}). Keep only the predicted ones.",
        f"实体超过 {limit.most:,} 个（{limit.variable}），请只保留预测结果。",
    )
    file.faults += [
        (line, crowded)
        for line, document in zip(file.lines, file.documents, strict=True)
        if len(document.entities) > limit.most
    ]
    return align(track.gold, file), file.ill_formed_runs
