"""Offsets as a browser counts them: a rare character such as 𠮷 takes two units."""


def to_utf16(offset: int, text: str) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_utf16(offset: int, text: str) -> int:
    """An offset that lies outside the text stays outside it."""
    units = text.encode("utf-16-le", "surrogatepass")[: 2 * max(offset, 0)]
    return offset - len(units) // 2 + len(units.decode("utf-16-le", "surrogatepass"))
