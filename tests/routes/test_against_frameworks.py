"""Generated applications run in the real frameworks: truedoc knows each request that they answer, and no other."""

import itertools
import json
import random
import subprocess
import sys

import pytest

from truedoc.routes.served import served_routes
from truedoc.routes.templates import fits, segments

from support.projects import open_project

WORDS = ("cart", "till", "stock")
PATHS = ["/" + "/".join(parts) for count in (1, 2, 3, 4) for parts in itertools.product((*WORDS, "7"), repeat=count)]
APPLICATIONS = 6


def path(chance, parameter):
    return "/" + "/".join(chance.choice((*WORDS, parameter % at)) for at in range(chance.randint(1, 2)))


def prefix(chance, keyword):
    return chance.choice(["", f"{keyword}='/{chance.choice(WORDS)}'", f"{keyword}=BASE"])


def endpoints(chance, owner, parameter, listing):
    for number in range(2):
        form = chance.choice(["get({})", "post({})", listing + "({})", listing + "({}, methods=['POST'])"])
        yield f"@{owner}.{form.format(repr(path(chance, parameter)))}\ndef {owner}_{number}({{}}): return ''"


def fastapi_files(chance):
    def routes(owner):
        return "\n".join(endpoints(chance, owner, "{p%d}", "api_route")).replace("({}):", "():")

    return {
        "inner.py": f"import fastapi\nfrom . import BASE\ninner = fastapi.APIRouter({prefix(chance, 'prefix')})\n"
        + routes("inner"),
        "outer.py": "from fastapi import APIRouter as Router\nfrom . import BASE, inner\n"
        f"outer = Router({prefix(chance, 'prefix')})\n{routes('outer')}\n"
        f"outer.include_router(inner.inner, {prefix(chance, 'prefix')})",
        "main.py": "from fastapi import FastAPI\nfrom . import BASE\ndef create():\n    from .outer import outer\n"
        "    made = FastAPI()\n    for each in [outer]:\n"
        f"        made.include_router(each, {prefix(chance, 'prefix')})\n    return made\n"
        f"app = create()\n{routes('app')}",
    }


def starlette_files(chance):
    def routes():
        methods = (chance.choice(["GET", "POST"]) for _ in range(2))
        return ", ".join(f"Route({path(chance, '{p%d}')!r}, view, methods=[{each!r}])" for each in methods)

    head = "from starlette.routing import Mount, Route\nfrom starlette.responses import Response\nview = Response()\n"
    return {
        "inner.py": f"{head}routes = [{routes()}]\nroutes += [{routes()}]\nroutes.extend([{routes()}])",
        "main.py": f"{head}from starlette.applications import Starlette\nfrom . import BASE, inner\n"
        f"app = Starlette(routes=[{routes()}] + [Mount(f'{{BASE}}/till', routes=inner.routes)])",
    }


def flask_files(chance):
    def routes(owner):
        return "\n".join(endpoints(chance, owner, "<p%d>", "route")).replace("({}):", "(**given):")

    def blueprint(name):
        made = f"{name} = Blueprint({name!r}, __name__, {prefix(chance, 'url_prefix')})"
        return f"from flask import Blueprint\nfrom . import BASE\n{made}\n{routes(name)}\n"

    return {
        "inner.py": blueprint("inner"),
        "outer.py": blueprint("outer")
        + f"from .inner import inner\nouter.register_blueprint(inner, {prefix(chance, 'url_prefix')})",
        "main.py": f"from flask import Flask\nfrom . import BASE, outer\napp = Flask(__name__)\n{routes('app')}\n"
        f"app.register_blueprint(outer.outer, {prefix(chance, 'url_prefix')})",
    }


def django_files(chance):
    def patterns():
        plain, regex = path(chance, "<p%d>")[1:], path(chance, "(?P<p%d>[^/]+)")[1:]
        return f"path({plain!r}, print), re_path({'^' + regex + '$'!r}, print)"

    head = "from django.urls import include, path, re_path\nfrom . import BASE\n"
    return {
        "inner.py": f"{head}urlpatterns = [{patterns()}]",
        "main.py": f"{head}from . import inner\nurlpatterns = [{patterns()}, path('cart/', include('PACKAGE.inner'))]\n"
        f"urlpatterns += [path('till/', include([{patterns()}])), re_path('^stock/', include(inner))]",
    }


ASGI = """
def answers(main, method, path):
    statuses = []
    async def receive(): return {"type": "http.request"}
    async def send(message): statuses.append(message.get("status"))
    scope = {"type": "http", "method": method, "path": path, "headers": [], "query_string": b""}
    loop.run_until_complete(main.app(scope, receive, send))
    return statuses[0] == 200
import asyncio
loop = asyncio.new_event_loop()
"""
WSGI = """
def answers(main, method, path):
    return main.app.url_map.bind("shop").test(path, method)
"""
DJANGO = """
from django.conf import settings
from django.urls import is_valid_path
settings.configure()
def answers(main, method, path):
    return bool(is_valid_path(path, main))
"""
ASK = """
import importlib, json, sys
paths, packages = json.load(sys.stdin)
mains = [importlib.import_module(f"{package}.main") for package in packages]
print(json.dumps([[[m, p] for m in ("GET", "POST") for p in paths if answers(main, m, p)] for main in mains]))
"""


@pytest.mark.parametrize(
    ("files_of", "oracle"),
    [(fastapi_files, ASGI), (starlette_files, ASGI), (flask_files, WSGI), (django_files, DJANGO)],
    ids=["fastapi", "starlette", "flask", "django"],
)
def test_the_routes_are_those_that_the_framework_serves(tmp_path, files_of, oracle):
    packages = [f"shop{seed}" for seed in range(APPLICATIONS)]
    known = []
    for package in packages:
        files = {"__init__.py": "BASE = '/' + 'stock'"} | files_of(random.Random(package))
        files = {f"{package}/{name}": text.replace("PACKAGE", package) + "\n" for name, text in files.items()}
        files["pyproject.toml"] = f"[project]\nname = '{package}'\n"
        known.append(served_routes(open_project(tmp_path / package, files)))
    script = f"import sys\nsys.path += {[str(tmp_path / each) for each in packages]}\n{oracle}{ASK}"
    given = json.dumps([PATHS, packages])
    done = subprocess.run([sys.executable, "-c", script], input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for routes, answered in zip(known, json.loads(done.stdout), strict=True):
        # Django's settings pick the root module, which truedoc allows any prefix.
        templates = [(route, segments(route.template.removeprefix("/{*}"))) for route in routes]
        served = {
            (method, each)
            for method in ("GET", "POST")
            for each in PATHS
            if any(route.takes(method) and fits(segments(each), parts) for route, parts in templates)
        }
        assert not any(route.open_to for route in routes)
        real = set(map(tuple, answered))
        assert real
        assert served == real
