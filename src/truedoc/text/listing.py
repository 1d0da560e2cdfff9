"""Lists of names, for messages."""

from collections.abc import Iterable, Sequence


def in_backticks(names: Iterable[str], joint: str = ", ") -> str:
    """All the names, each as code: "`till`, `cart`"."""
    return joint.join(f"`{name}`" for name in names)


def listed(names: Sequence[str], limit: int = 8) -> str:
    """The first few names as code, and how many more there are: "`till`, `cart` and 3 more"."""
    shown = in_backticks(names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit} more"
