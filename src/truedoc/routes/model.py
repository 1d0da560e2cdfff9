"""A route that the project serves, and a request that a page shows."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.text import Fragment, Location

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")

FRAMEWORKS = ("fastapi", "starlette", "flask", "quart", "django")

PARAMETER = "{}"
"""In a template, any text within one segment."""
ANYTHING = "{*}"
"""In a template, any text at all, over any number of segments."""


class Route(NamedTuple):
    template: str
    """The whole path, with every prefix, such as `/shop/orders/{}`."""
    methods: tuple[str, ...] | None
    """None where it may take any."""
    location: Location
    open_to: str | None = None
    """Set where it only marks a place under which routes that weren't read may lie, and says why they weren't."""

    def takes(self, method: str | None) -> bool:
        # Frameworks and their middleware answer HEAD and OPTIONS by themselves.
        return self.methods is None or method in (None, "HEAD", "OPTIONS", *self.methods)


class Request(NamedTuple):
    path: Fragment
    """As written, without host or query."""
    method: str | None
    """None where the page doesn't say."""
    port: str = ""
    """Empty where it is sent to no stated host. Requests to one port are to one server."""
