"""Reads how FastAPI, Starlette, Flask and Django code declares routes, and how it nests them."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from truedoc.queries.project import Project
from truedoc.routes import templates
from truedoc.routes.model import ANYTHING, METHODS, Route
from truedoc.routes.origins import ModuleNode, Origins, library_name
from truedoc.syntax.python.trees import string_value

_APPLICATIONS = {
    "fastapi.FastAPI": {
        "docs_url": "/docs",
        "redoc_url": "/redoc",
        "openapi_url": "/openapi.json",
        "swagger_ui_oauth2_redirect_url": "/docs/oauth2-redirect",
    },
    "starlette.Starlette": {},
    "flask.Flask": {"static_url_path": "/static"},
    "quart.Quart": {"static_url_path": "/static"},
}
"""Each with the routes that it adds by itself, by the keyword that moves them."""
_PREFIX_KEYWORDS = {
    "fastapi.APIRouter": "prefix",
    "starlette.Router": "prefix",
    "flask.Blueprint": "url_prefix",
    "quart.Blueprint": "url_prefix",
}
_SINGLE_ROUTES = ("starlette.Route", "starlette.WebSocketRoute", "fastapi.APIRoute", "fastapi.APIWebSocketRoute")
_MOUNTS = ("starlette.Mount", "fastapi.Mount")
_DJANGO_PATTERNS = ("django.path", "django.re_path", "django.url")
_GET_UNLESS_TOLD = ("route", "api_route", "add_api_route")
_ANY_UNLESS_TOLD = ("add_route", "add_url_rule", "websocket", "websocket_route", "add_websocket_route")
_NESTING = {"include_router": "prefix", "register_blueprint": "url_prefix"}


class Nested(NamedTuple):
    prefix: str
    router: Router
    replaces_prefix: bool = False
    """As in Flask, where the prefix given on registering takes the place of the blueprint's own."""


@dataclass(eq=False)
class Router:
    """An application, a router, a list of routes, or a single one."""

    prefix: str = ""
    is_application: bool = False
    routes: list[Route] = field(default_factory=list)
    nested: list[Nested] = field(default_factory=list)


def read_routers(project: Project, paths: list[str]) -> list[Router]:
    """Every router that these modules make or add to."""
    reader = _Reader(project)
    for module in filter(None, map(reader.origins.module, paths)):
        for node in module.nodes:
            if isinstance(node, ast.Call):
                reader.read(ModuleNode(node, module))
    return [*filter(None, reader.routers.values()), reader.elsewhere]


def _argument(call: ModuleNode, position: int | None, *keywords: str) -> ModuleNode | None:
    """The argument at a position or under one of the keywords. Failing both, what the call unpacks with `**`."""
    assert isinstance(call.node, ast.Call)
    if position is not None and position < len(call.node.args):
        return call.at(call.node.args[position])
    named = next((each.value for each in call.node.keywords if each.arg in keywords), None)
    # What is unpacked may hold any keyword.
    given = named or next((each.value for each in call.node.keywords if each.arg is None), None)
    return call.at(given) if given else None


class _Reader:
    def __init__(self, project: Project) -> None:
        self.origins = Origins(project)
        self.routers: dict[ast.AST, Router | None] = {}
        self.elsewhere = Router()
        """Stands for each router that is added to but whose making wasn't found, such as a parameter."""

    def read(self, call: ModuleNode) -> None:
        """Notes what a call does to the routers: it may make one, nest one in another, or add a route."""
        assert isinstance(call.node, ast.Call)
        if self._made_by(call) or not isinstance(call.node.func, ast.Attribute):
            return
        owner, verb = call.at(call.node.func.value), call.node.func.attr
        if verb in _NESTING:
            prefix = _argument(call, None, _NESTING[verb])
            replaces = verb == "register_blueprint" and prefix is not None
            for router in self._owners(owner):
                self._nest(router, self._path(prefix), _argument(call, 0, "router", "blueprint"), replaces)
        elif verb == "mount" and (prefix := _argument(call, 0, "path")) and self._path(prefix).startswith("/"):
            for router in self._owners(owner):
                self._nest(router, self._path(prefix), _argument(call, 1, "app"))
        elif verb in ("append", "extend", "insert") and call.node.args:
            added = call.at(call.node.args[-1])
            for each in self.origins.of(owner) if self._holds_routes(added) else ():
                self._nest(self._made_by(each) or self.elsewhere, "", added)
        elif verb.upper() in METHODS or verb in _GET_UNLESS_TOLD or verb in _ANY_UNLESS_TOLD:
            self._add_route(call, owner, verb)

    def _add_route(self, call: ModuleNode, owner: ModuleNode, verb: str) -> None:
        # Unless it decorates a function or is called with one, `x.get("/orders")` is a client's request.
        above = call.module.parents[call.node]
        is_applied = call.node in getattr(above, "decorator_list", ()) or getattr(above, "func", None) is call.node
        path = _argument(call, 0, "path", "rule")
        if path is None or not (is_applied or verb.startswith("add_")):
            return
        template, owners = self._path(path), self._owners(owner)
        if owners == [self.elsewhere] and not template.startswith(("/", f"{ANYTHING}/")):
            return
        methods: tuple[str, ...] | None = (verb.upper(),)
        if verb.upper() not in METHODS:
            methods = self._methods(call, ("GET",) if verb in _GET_UNLESS_TOLD and is_applied else None)
        if isinstance(above, ast.ClassDef):
            methods = None  # A class that is given to `route` answers the methods that it defines.
        for router in owners:
            router.routes.append(Route(template, methods, path.location))

    def _owners(self, owner: ModuleNode) -> list[Router]:
        # `app.router` is the application itself.
        if isinstance(owner.node, ast.Attribute) and owner.node.attr == "router" and not self._holds_routes(owner):
            owner = owner.at(owner.node.value)
        return list(dict.fromkeys(self._made_by(each) or self.elsewhere for each in self.origins.of(owner)))

    def _holds_routes(self, written: ModuleNode) -> bool:
        inner = (each.at(node) for each in self.origins.of(written) for node in ast.walk(each.node))
        return any(isinstance(each.node, ast.Call) and self._made_by(each) for each in inner)

    def _path(self, written: ModuleNode | None) -> str:
        return templates.declared(self.origins.text(written)) if written else ""

    def _methods(self, call: ModuleNode, default: tuple[str, ...] | None) -> tuple[str, ...] | None:
        given = _argument(call, None, "methods")
        if given is None:
            return default
        ends = self.origins.of(given)
        names = [string_value(item) for each in ends for item in getattr(each.node, "elts", [each.node])]
        return tuple(name.upper() for name in names if name) if names and all(names) else None

    def _nest(self, parent: Router, prefix: str, inner: ModuleNode | None, replaces_prefix: bool = False) -> None:
        for each in self.origins.of(inner) if inner else ():
            if router := self._made_by(each):
                parent.nested.append(Nested(prefix, router, replaces_prefix))
            else:
                parent.nested.append(Nested(prefix, _unread(each), replaces_prefix))

    def _made_by(self, written: ModuleNode) -> Router | None:
        """The router that an expression makes, if it makes one."""
        node = written.node
        if node in self.routers:
            return self.routers[node]
        name = library_name(written)
        is_collection = isinstance(node, ast.List | ast.Tuple | ast.BinOp)
        is_known = name in (*_APPLICATIONS, *_PREFIX_KEYWORDS, *_SINGLE_ROUTES, *_MOUNTS, *_DJANGO_PATTERNS)
        if not is_known and not is_collection:
            return None
        # It is stored before it is filled, since routers may hold one another.
        router = self.routers[node] = Router()
        if isinstance(node, ast.BinOp):
            self._nest(router, "", written.at(node.left))
            self._nest(router, "", written.at(node.right))
        elif isinstance(node, ast.List | ast.Tuple):
            for item in node.elts:
                self._nest(router, "", written.at(item))
        elif name in _DJANGO_PATTERNS:
            self._fill_django_pattern(router, written, is_regex=name != "django.path")
        else:
            self._fill(router, written, name or "")
        return router

    def _fill(self, router: Router, call: ModuleNode, name: str) -> None:
        path = _argument(call, 0, "path")
        if name in _SINGLE_ROUTES:
            is_get = name == "starlette.Route" and self._is_plain_function(_argument(call, 1, "endpoint"))
            methods = self._methods(call, ("GET",) if is_get else None)
            router.routes.append(Route(self._path(path), methods, (path or call).location))
            return
        if name in _MOUNTS:
            self._nest(router, self._path(path), _argument(call, 1, "app", "routes"))
            return
        router.is_application = name in _APPLICATIONS
        if name in _PREFIX_KEYWORDS:
            router.prefix = self._path(_argument(call, None, _PREFIX_KEYWORDS[name]))
        self._nest(router, "", _argument(call, 0 if name == "starlette.Router" else None, "routes"))
        for keyword, default in _APPLICATIONS.get(name, {}).items():
            template = self._path(_argument(call, None, keyword)) or default
            if keyword == "static_url_path":
                template += f"/{ANYTHING}"
            if template != ANYTHING:
                router.routes.append(Route(template, ("GET",), call.location))

    def _is_plain_function(self, endpoint: ModuleNode | None) -> bool:
        """Whether an endpoint is an undecorated function. A class or an application picks its own methods."""
        ends = [each.node for each in self.origins.of(endpoint)] if endpoint else []
        return bool(ends) and all(
            isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef) and not each.decorator_list for each in ends
        )

    def _fill_django_pattern(self, router: Router, call: ModuleNode, *, is_regex: bool) -> None:
        path, view = _argument(call, 0, "route"), _argument(call, 1, "view")
        if path is None or view is None:
            return
        text, is_include = self.origins.text(path), library_name(view) == "django.include"
        template = templates.of_regex(text, is_prefix=is_include) if is_regex else templates.declared(text)
        if is_include and (included := _argument(view, 0, "arg")):
            if isinstance(included.node, ast.Tuple) and included.node.elts:
                included = included.at(included.node.elts[0])
            module = string_value(included.node) or included.module.imported_name(included.node)
            for each in (module and self.origins.named(f"{module}.urlpatterns", included.module)) or [included]:
                self._nest(router, template, each)
        elif isinstance(view.node, ast.Tuple | ast.List) or getattr(view.node, "attr", "").endswith("urls"):
            router.nested.append(Nested(template, _unread(view)))
        else:
            router.routes.append(Route(template, None, path.location))


def _unread(written: ModuleNode) -> Router:
    """A router that stands for routes which can't be read, so that any path below it may exist."""
    place = written.location
    reason = f"the routes that are added at {place.path}:{place.line} can't be read"
    return Router(routes=[Route(f"/{ANYTHING}", None, place, open_to=reason)])
