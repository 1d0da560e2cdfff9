"""A page shows an HTTP request that the project's server has no route for, or none with that method.

The rule reads `GET /path` wherever it stands, the rows of endpoint tables, and what `curl`, `wget`, HTTPie or Python
send to localhost. Routes are known, with their prefixes, from FastAPI, Starlette, Flask and Django code and from
OpenAPI files. All the applications of a repository count together.

Wrong:

    -- shop/__init__.py --
    from fastapi import FastAPI

    app = FastAPI()

    @app.post("/orders/{number}/cancel")
    def cancel(number: int): ...
    -- README.md --
    To call an order off, send `DELETE /orders/{number}/cancel`.

Right:

    -- README.md --
    To call an order off, send `POST /orders/{number}/cancel`.

A request may be meant for another server, so it is never proved. One of these witnesses makes it `likely`:

- The project has the path, but not with that method.
- The path lacks its router's prefix, or has an `/api` or `/v1` too many, while the page's other paths are right.
- It is a slip for a route.
- Three other paths hold for each one that fails, and it starts as one of them does or is listed with them. Two are
  enough if they lie below the same resource.

It takes two witnesses where a route takes any path, or where routes that can't be read are added at the root.

It stays silent on:

- a page that declares routes of its own, or gives its paths from a base;
- a path that the source spells elsewhere, or that differs only by a closing slash;
- lines of a log, static files, and a request that is shown to be refused;
- paths behind a proxy's prefix, or below a prefix whose routes can't be read.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Unknown
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.queries.project import Project
from truedoc.routes.model import ANYTHING, PARAMETER, Request
from truedoc.routes.requests import requests_in
from truedoc.routes.templates import fixed_part
from truedoc.routes.verdicts import Mismatch, verdicts
from truedoc.rules.base import Rule
from truedoc.text.suggest import did_you_mean

RULE = Rule("warning", "code", needs=("has_names",), skips_history=True, yields_to=("broken-shell",))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    requests = requests_in(project, document)
    reported = set()
    for request, verdict in verdicts(project, document, requests) if requests else ():
        if isinstance(verdict, Mismatch):
            # A row may give one path several methods.
            if request.path.start not in reported:
                reported.add(request.path.start)
                yield _problem(request, verdict)
        elif isinstance(verdict, Unknown):
            yield Unverified(request.path.location(), verdict.reason)
        else:
            yield Verified.at(request.path.location())


def _problem(request: Request, mismatch: Mismatch) -> Problem:
    grounds, route, meant, has_rival = mismatch
    path, location = request.path.text, request.path.location()
    message, advice = f"no route serves `{path}`", did_you_mean(meant)
    if route and not meant:
        message, advice = f"`{path}` doesn't take {request.method}", f"it takes {', '.join(route.methods or ())}"
    is_sure = meant is not None and not has_rival and PARAMETER not in meant and ANYTHING not in meant
    return Problem(
        # With its parameters, the path would read as a stand-in.
        fixed_part(request.path).location(),
        message,
        subject=f"{request.method or ''} {path}".strip(),
        help=advice,
        related=(Related(route.location, "the route is declared here"),) if route else (),
        fix=Fix.unsafe(location, meant) if meant and is_sure else None,
        grounds=grounds,
    )
