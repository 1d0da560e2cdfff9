"""Each way of taking keywords, as read from the source, against what really happens when the call is made."""

import contextlib
import textwrap

import pytest

from truedoc.evidence.lookup import Found
from truedoc.python.binding import Arguments
from truedoc.python.calls import check_call
from truedoc.python.inference import resolve

from support.projects import open_project

PRELUDE = """
import copy, dataclasses, functools, warnings
from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import Callable, NotRequired, ParamSpec, Required, TypedDict, TypeVar, Unpack, dataclass_transform

P, R, F = ParamSpec("P"), TypeVar("R"), TypeVar("F")
def wrap(paper=None, ribbon=None): return 1
def refuse(extra):
    if extra:
        raise TypeError(f"unknown: {sorted(extra)}")
"""
KEYWORDS = ("paper", "ribbon", "card", "other")

# What becomes of `other`, and the source of something called `f`. Only `refused` may ever be a mismatch.
FORMS = {
    "two steps": ("refused", "def g(**k): return wrap(**k)\ndef f(**k): return g(**k)"),
    "pops": ("refused", "def f(**k):\n k.pop('card', 0)\n return wrap(**k)"),
    "update": ("refused", "def f(**k):\n k.update(paper=1)\n return wrap(**k)"),
    "copy": ("refused", "def f(**k):\n o = k.copy()\n o.pop('card', 0)\n return wrap(**o)"),
    "merged": ("refused", "def f(**k): return wrap(**{'paper': 1, **k})"),
    "merged again": ("refused", "def f(**k):\n k = {'paper': 1} | k\n return wrap(**k)"),
    "into defaults": ("refused", "def f(**k):\n o = dict(paper=1)\n o.update(k)\n return wrap(**o)"),
    "logged": ("refused", "def f(**k):\n note = f'{k}'\n return wrap(**k)"),
    "if": ("refused", "def f(**k):\n if k:\n  raise ValueError(k)"),
    "if after pops": ("refused", "def f(**k):\n k.pop('card', 0)\n if len(k) > 0: raise TypeError(next(iter(k)))"),
    "assert": ("refused", "def f(paper=0, **k):\n assert not k, k"),
    "loop": ("refused", "def f(**k):\n for key in k:\n  raise TypeError(key)"),
    "early return": ("refused", "def f(**k):\n if not k:\n  return\n raise TypeError(k)"),
    "helper refuses": ("refused", "def f(**k):\n k.pop('card', 0)\n refuse(k)"),
    "helper pops": ("refused", "def g(o): return o.pop('card', 0)\ndef f(**k):\n g(k)\n return wrap(**k)"),
    "helper forwards": ("refused", "def g(a, o): return wrap(**o)\ndef f(**k): return g(1, o=k)"),
    "method refuses": ("refused", "class f:\n def __init__(self, **k): self.g(k)\n def g(self, o): refuse(o)"),
    "some paths": ("unwanted", "def f(card=0, **k):\n if card: return wrap(**k)"),
    "only if strict": ("kept", "def f(card=0, **k):\n if k and card: raise TypeError(sorted(k))"),
    "refused on some paths": ("unwanted", "def f(card=0, **k):\n if card: refuse(k)"),
    "caught": ("unwanted", "def f(**k):\n try: wrap(**k)\n except TypeError: pass"),
    "helper caught": ("unwanted", "def f(**k):\n try: refuse(k)\n except Exception: pass"),
    "warns": ("unwanted", "def f(**k):\n if k: warnings.warn(f'ignored: {k}')"),
    "partial": ("unwanted", "def f(**k): return functools.partial(wrap, 1, **k)"),
    "lambda": ("unwanted", "def f(**k): return lambda: wrap(**k)"),
    "either": ("unwanted", "def f(card=0, **k): return wrap(**k) if card else 0"),
    "comprehension": ("unwanted", "def f(**k): return [wrap(**k) for _ in ()]"),
    "generator": ("unwanted", "def f(**k):\n if k: raise TypeError\n yield"),
    "replaced": ("unwanted", "def f(**k):\n k = {}\n return wrap(**k)"),
    "stored": ("unwanted", "class f:\n def __init__(self, **k): self.o = k\n def g(self): return wrap(**self.o)"),
    "unused": ("ignored", "def f(paper=0, **k): return paper"),
    "by key": ("ignored", "def f(**k): return k.get('card')"),
    "stored by key": ("ignored", "class f:\n def __init__(self, **k): self.o = k\n def g(self): return self.o['card']"),
    "merely kept": ("kept", "class f:\n def __init__(self, **k): self.o = k"),
    "stored and listed": ("kept", "class f:\n def __init__(self, **k): self.o = k\n def g(self): return list(self.o)"),
    "filtered": ("kept", "def f(**k):\n k = {a: b for a, b in k.items() if a == 'paper'}\n return wrap(**k)"),
    "emptied": ("kept", "def f(**k):\n for key in list(k): k.pop(key)\n return wrap(**k)"),
    "helper empties": ("kept", "def g(o): o.clear()\ndef f(**k):\n g(k)\n return wrap(**k)"),
    "locals": ("kept", "def f(**k): return locals()"),
    "shared dict": ("kept", "O = {}\ndef f(**k): O.update(k)"),
    "shadowed": ("unseen", "def f(**k): return [wrap(**k) for wrap in [dict]]"),
    "library": ("unseen", "import types\ndef f(**k): return types.SimpleNamespace(**k)"),
    "circle": ("unseen", "def f(n=0, **k): return n or f(1, **k)"),
    "typed wrapper": (
        "refused",
        """
        def timed(g: Callable[P, R]) -> Callable[P, list[R]]:
            def inner(*a: P.args, **k: P.kwargs): return [g(*a, **k)]
            return inner
        @timed
        def f(paper=0): return 1
        """,
    ),
    "typed factory": (
        "refused",
        """
        def cached(size) -> Callable[[F], F]:
            def decorate(g):
                @functools.wraps(g)
                def inner(*a, **k):
                    if size or sorted(k.items()): return g(*a, **k)
                return inner
            return decorate
        @cached(1)
        def f(paper=0): return 1
        """,
    ),
    "typed but renames": (
        None,
        """
        def renamed(g: F) -> F:
            def inner(*a, **k):
                k.pop("other", 0)
                return g(*a, **k)
            return inner
        @renamed
        def f(paper=0): return 1
        """,
    ),
    "fields": (
        "refused",
        """
        @dataclass
        class Base:
            paper: int
            _: KW_ONLY
            ribbon: InitVar[int] = 0
        class Plain:
            card = 1
        @dataclass(kw_only=True)
        class f(Base, Plain):
            card: int
            other: int = field(init=False)
        """,
    ),
    "transform by metaclass": (
        "refused",
        """
        def column(*, default=dataclasses.MISSING, factory=dataclasses.MISSING):
            return field(default=default, default_factory=factory)
        def computed(*, init=False): return field(init=init)
        @dataclass_transform(kw_only_default=True, field_specifiers=(column, computed))
        class Meta(type):
            def __new__(meta, *parts): return dataclass(kw_only=True)(super().__new__(meta, *parts))
        class Record(metaclass=Meta):
            ribbon: list = column(factory=list)
        class f(Record):
            paper: int = column()
            other: int = computed()
        """,
    ),
    "transform by decorator": (
        "refused",
        "@dataclass_transform()\ndef model(**k): return dataclass(**k)\n@model(kw_only=True)\nclass f:\n paper: int",
    ),
    "hook without a mark": (
        None,
        "class Base:\n def __init_subclass__(cls): dataclass(cls)\nclass f(Base):\n other: int",
    ),
    "unpacked": (
        "refused",
        """
        class Base(TypedDict, total=False):
            paper: Required[int]
            ribbon: int
        class Options(Base):
            card: int
        def f(**k: Unpack[Options]):
            k.pop("card", 0), k["paper"]
            wrap(**k)
        """,
    ),
}


def calls():
    for positional in range(3):
        for chosen in range(2 ** len(KEYWORDS)):
            yield Arguments(positional, tuple(each for index, each in enumerate(KEYWORDS) if chosen >> index & 1))


def works(function, arguments):
    with contextlib.suppress(TypeError, ValueError, KeyError, AssertionError):
        function(*[1] * arguments.positional, **dict.fromkeys(arguments.keywords, 1))
        return True
    return False


@pytest.mark.filterwarnings("ignore:ignored")
@pytest.mark.parametrize("form", FORMS)
def test_a_call_that_works_is_never_rejected(tmp_path, form):
    fate, text = FORMS[form]
    source = PRELUDE + textwrap.dedent(text)
    project = open_project(tmp_path, {"README.md": "", "shop/__init__.py": source})
    callee, module = resolve(project, "shop.f").value, {"__name__": __name__}
    exec(source, module)
    for arguments in calls():
        answer = check_call(project, callee, arguments)
        assert not (isinstance(answer, Found) and answer.value.mismatches and works(module["f"], arguments)), arguments

    answer = check_call(project, callee, Arguments(0, ("other",)))
    if not isinstance(answer, Found):
        assert fate is None
    elif answer.value.strays:
        assert answer.value.signature.catch_all.fate == fate
    else:
        assert fate == "refused"
        assert ("unknown-keyword", "other", 0) in answer.value.mismatches
