"""Files as text, places in them, and extracts that remember where they came from."""

from truedoc.text.fragment import Fragment
from truedoc.text.source import Location, Misencoded, Source, Unreadable, decode

__all__ = ["Fragment", "Location", "Misencoded", "Source", "Unreadable", "decode"]
