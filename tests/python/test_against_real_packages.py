"""The index, reading installed packages as text, against what importing them shows. Run with `-s` for the figures."""

import importlib
import inspect
import pkgutil
import random
import sysconfig
import warnings
from collections import Counter

import pytest

from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.python.binding import Arguments
from truedoc.python.callables import signatures
from truedoc.python.calls import check_call
from truedoc.python.inference import member, resolve
from truedoc.python.symbols import Instance, PyClass, PyFunction

from support.projects import open_project

PACKAGES = ["attr", "attrs", "click", "flask", "httpx", "pydantic"]
CALLS_PER_CALLABLE = 12


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return open_project(tmp_path_factory.mktemp("empty"), {"README.md": ""}, python=sysconfig.get_path("purelib"))


@pytest.fixture(autouse=True)
def quiet():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def public_modules(package):
    root = importlib.import_module(package)
    yield root
    for found in pkgutil.walk_packages(root.__path__, package + ".", onerror=lambda name: None):
        if "._" not in found.name:
            try:
                yield importlib.import_module(found.name)
            except ImportError:
                continue


def public_attributes(thing):
    for name in sorted({*dir(thing), *(getattr(thing, "__all__", ()) if inspect.ismodule(thing) else ())}):
        if not name.startswith("_"):
            try:
                yield name, getattr(thing, name)
            except (AttributeError, ImportError):
                continue


def public_names(package):
    """Each dotted name with its object. A class's attributes are listed under the first name that it is met by."""
    seen = set()
    for module in public_modules(package):
        for name, thing in public_attributes(module):
            yield f"{module.__name__}.{name}", thing
            if isinstance(thing, type) and thing.__module__.partition(".")[0] in PACKAGES and thing not in seen:
                seen.add(thing)
                yield from ((f"{module.__name__}.{name}.{each}", value) for each, value in public_attributes(thing))


def share(counts, kind):
    return f"{counts[kind]} of {counts.total()} ({counts[kind] / max(counts.total(), 1):.1%})"


@pytest.mark.parametrize("package", PACKAGES)
def test_what_exists_is_never_missing(project, package):
    answers = {dotted: resolve(project, dotted) for dotted, _ in public_names(package)}
    counts = Counter(map(type, answers.values()))
    print(f"\n{package}: names Unknown {share(counts, Unknown)}")
    assert [dotted for dotted, answer in answers.items() if isinstance(answer, Missing)] == []
    assert counts[Found] > 0.6 * counts.total()


@pytest.mark.parametrize("package", PACKAGES)
def test_what_does_not_exist_is_never_found(project, package):
    owners = [dotted for dotted, thing in public_names(package) if isinstance(thing, type)]
    counts = Counter(type(resolve(project, f"{dotted}.no_such_thing")) for dotted in owners)
    print(f"\n{package}: absent names proved Missing {share(counts, Missing)}")
    assert counts[Found] == 0
    assert counts[Missing] > 0


def random_calls(signature, generator):
    """Shapes of calls that are near to right, so that many bind and many just fail to."""
    parameters = list(signature.parameters.values())
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    for _ in range(CALLS_PER_CALLABLE):
        positional = generator.randint(0, min(len(parameters), 4) + 1)
        keywords = [
            each.name
            for each in named[positional:]
            if generator.random() < (0.9 if each.default is each.empty else 0.3)
        ]
        yield Arguments(positional, tuple(keywords))
    if not any(each.kind is each.VAR_KEYWORD for each in parameters):
        yield Arguments(0, (*(each.name for each in named), "no_such_keyword"))


def binds(thing, signature, arguments):
    """`inspect.signature` shows one of a class's `__new__` and `__init__`, but a call must get past both."""
    positional, keywords = [None] * arguments.positional, dict.fromkeys(arguments.keywords)
    try:
        signature.bind(*positional, **keywords)
        if isinstance(thing, type) and inspect.isfunction(thing.__init__):
            inspect.signature(thing.__init__).bind(None, *positional, **keywords)
        elif isinstance(thing, type) and inspect.unwrap(thing.__new__) is object.__new__:
            return not positional and not keywords
    except TypeError:
        return False
    return True


@pytest.mark.parametrize("package", PACKAGES)
def test_a_call_that_binds_is_never_rejected(project, package):
    generator = random.Random(package)
    callables, bad_calls, rejected = Counter(), Counter(), []
    for dotted, thing in public_names(package):
        answer = resolve(project, dotted)
        if not isinstance(answer, Found) or not isinstance(answer.value, PyClass | PyFunction) or not callable(thing):
            continue
        try:
            signature = inspect.signature(thing)
        except (TypeError, ValueError):
            continue
        callables[type(signatures(project, answer.value))] += 1
        for arguments in random_calls(signature, generator):
            bound = check_call(project, answer.value, arguments)
            is_rejected = isinstance(bound, Found) and bool(bound.value.mismatches)
            if not binds(thing, signature, arguments):
                bad_calls[is_rejected] += 1
            elif is_rejected:
                rejected.append((dotted, arguments, bound.value.mismatches))
    print(f"\n{package}: signatures Unknown {share(callables, Unknown)}, bad calls caught {share(bad_calls, True)}")
    assert rejected == []
    assert bad_calls[True] > bad_calls[False]


@pytest.mark.parametrize(
    ("dotted", "positional"),
    [
        ("click.Option", [["--count"]]),
        ("click.Argument", [["sku"]]),
        ("click.Group", []),
        ("click.CommandCollection", []),
        ("click.option", ["--count"]),
        ("click.command", []),
        ("click.version_option", []),
        ("flask.cli.FlaskGroup", []),
        ("flask.cli.AppGroup", []),
        ("attrs.make_class", ["Item", ["sku"]]),
        ("pydantic.Field", []),
    ],
)
def test_a_keyword_that_a_catch_all_really_takes_is_never_rejected(project, dotted, positional):
    """`inspect.signature` binds anything to `**kwargs`, so these are really called, with each keyword of a pool."""
    import click

    pool = {"no_such_keyword", "frozen", "slots"}
    for cls in (click.Parameter, click.Option, click.Command, click.Group):
        pool.update(inspect.signature(cls).parameters)
    callee, thing = resolve(project, dotted).value, pkgutil.resolve_name(dotted)
    for keyword in sorted(pool):
        answer = check_call(project, callee, Arguments(len(positional), (keyword,)))
        if isinstance(answer, Found) and answer.value.mismatches:
            with pytest.raises(TypeError):
                thing(*positional, **{keyword: None})


def test_attributes_of_live_instances_are_never_missing(project):
    import click
    import flask
    import httpx

    things = [
        httpx.Client(trust_env=False),
        httpx.Request("GET", "https://example.org"),
        httpx.Response(200, text="tea"),
        click.Group("shop"),
        click.Option(["--count"]),
        click.Context(click.Command("sell")),
        flask.Flask(__name__),
        flask.Blueprint("shop", __name__),
        flask.Response("tea"),
    ]
    for thing in things:
        cls = resolve(project, f"{type(thing).__module__}.{type(thing).__name__}").value
        assert [
            name for name in dir(thing) if not isinstance(member(project, Instance(cls), name), Found | Unknown)
        ] == []
        assert all(isinstance(member(project, Instance(cls), name), Found) for name in vars(thing))
