"""Every route that the repository serves, each with its whole path."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.routes.model import ANYTHING, FRAMEWORKS, Route
from truedoc.routes.openapi import specifications, specified_routes
from truedoc.text import Location
from truedoc.text.path_kinds import is_outside_product, is_test_file
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import occurs
from truedoc.vocabulary.shards import shard_files, source_shards

if TYPE_CHECKING:
    from truedoc.routes.routers import Router

# Each opens with fixed text, which keeps the search fast.
_SIGNS_OF_ROUTES = (
    regex(r"@[\w.]+\.(?:get|post|put|patch|delete|route|api_route|websocket)\("),
    regex(r"\.(?:add_(?:api_route|route|url_rule)|include_router|register_blueprint|mount)\("),
    regex("urlpatterns"),
    *(regex(rf"{name}(?<!\w{name})\(") for name in ("FastAPI", "Flask", "Starlette", "Route", "Mount")),
)
_MOST_MODULES = 500
_MOST_STEPS = 20_000


@stored_query
def served_routes(project: Project) -> tuple[Route, ...]:
    """The routes of all applications and specifications together. Those of examples count, and those of tests don't."""
    routes = [route for path in specifications(project) for route in specified_routes(project, path)]
    if not any(occurs(project, name) for name in FRAMEWORKS):
        return tuple(routes)
    by_shard = ask_each(project, _routing_modules, [shard.name for shard in source_shards(project)])
    paths = sorted(path for found in by_shard.values() for path in found)
    declared = _declared_routes(project, paths[:_MOST_MODULES])
    if declared is None or len(paths) > _MOST_MODULES:
        declared = [Route(ANYTHING, None, Location.of_line(paths[0]), open_to="there are too many routes to be read")]
    return tuple(dict.fromkeys((*routes, *declared)))


@stored_query
def _routing_modules(project: Project, shard: str) -> tuple[str, ...]:
    paths = (path for path in shard_files(project, shard) if path.endswith(".py"))
    sources = (project.source(path) for path in paths if not is_outside_product(path) and not is_test_file(path))
    return tuple(each.path for each in sources if each and declares_routes(each.text))


def declares_routes(code: str) -> bool:
    """Whether Python code may declare or nest routes, by a glance at its text."""
    return any(sign.search(code) for sign in _SIGNS_OF_ROUTES)


def _declared_routes(project: Project, paths: list[str]) -> list[Route] | None:
    """The routes that these modules declare, with all prefixes. None where they are too many, or nested too deep."""
    from truedoc.routes.routers import read_routers

    try:
        routers = read_routers(project, paths)
    except RecursionError:
        return None
    nested = {each.router for router in routers for each in router.nested if each.router is not router}
    # Code that wasn't followed may include a router that nothing here does, and under any prefix.
    steps = (
        step
        for router in routers
        if router not in nested
        for step in _flattened(router, f"{'' if router.is_application else ANYTHING}/{router.prefix}", ())
    )
    taken = list(islice(steps, _MOST_STEPS + 1))
    return [route for routes in taken for route in routes] if len(taken) <= _MOST_STEPS else None


def _flattened(router: Router, prefix: str, above: tuple[Router, ...]) -> Iterator[list[Route]]:
    """The routes of a router, then those of each router within it."""
    yield [route._replace(template=_joined(prefix, route.template)) for route in router.routes]
    for more, inner, replaces_prefix in router.nested:
        if inner is not router and inner not in above:
            own = "" if replaces_prefix else inner.prefix
            yield from _flattened(inner, _joined(prefix, more, own), (*above, router))


def _joined(*parts: str) -> str:
    return "/" + "/".join(each for part in parts for each in part.split("/") if each)
