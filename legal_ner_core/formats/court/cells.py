"""A table's row as one line, with a tab between its cells, so that each stays under its heading."""

from collections.abc import Sequence

_MOST_COLUMNS = 63  # As in Word.
_FEWEST_IN_A_TABLE = 3  # Fewer filled cells may only lay out a page.


def line_of(cells: Sequence[str]) -> str:
    """With its line break. Empty cells count."""
    cells = [cell.strip("\n") for cell in cells]
    filled = list(filter(None, cells))
    if len(filled) >= _FEWEST_IN_A_TABLE:
        cells = [cell.replace("\n", " ") for cell in cells]
    return "\t".join(cells if len(filled) > 1 else filled) + "\n"


def spanned(count: str | None) -> int:
    """How many rows or columns a merged cell covers."""
    return min(int(count), _MOST_COLUMNS) or 1 if count and count.isdecimal() else 1
