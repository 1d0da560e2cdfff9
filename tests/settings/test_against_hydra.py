"""Compares composition and overrides with Hydra's own, on generated trees of configs and on structured configs."""

import copy
import importlib.util
import random
import shlex
import sys
import warnings
from collections import Counter

import pytest
import yaml
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.config_search_path_impl import ConfigSearchPathImpl
from hydra._internal.defaults_list import create_defaults_list
from hydra.core.config_store import ConfigStore
from hydra.core.plugins import Plugins
from hydra.types import RunMode
from omegaconf import OmegaConf

from truedoc.evidence.lookup import Unknown
from truedoc.settings.hydra.judging import judge
from truedoc.settings.hydra.model import Accepted, Refused
from truedoc.settings.hydra.nodes import walk
from truedoc.settings.hydra.overrides import read_line
from truedoc.settings.hydra.sources import SearchPath
from truedoc.syntax.shell.lexer import first_command
from truedoc.text import Fragment, Source

from support.projects import open_project

TREES = 25
ODD_SEEDS = (45, 108, 152, 214, 260, 291)
"""Trees with a line that Hydra takes against its own rules."""
LINES_FOR_EACH_TREE = 12
KEYS = ("size", "rate", "box", "lid")
OPTIONS = ("small", "large")
GROUPS = ("till", "shelf", "till/drawer")


@pytest.fixture(autouse=True)
def empty_store():
    Plugins.instance()
    store = ConfigStore.instance()
    before, store.repo = store.repo, {"_dummy_empty_config_.yaml": store.repo["_dummy_empty_config_.yaml"]}
    yield
    store.repo = before


class Loader(ConfigLoaderImpl):
    def _load_single_config(self, default, repo):
        """A copy. Hydra merges into its cache, so a config that is listed twice would gain keys by accident."""
        return copy.deepcopy(super()._load_single_config(default, repo))


def by_hydra(folder, overrides):
    """The composed config, or None where Hydra refuses. Its own `hydra` node, which is slow, is left out."""
    search = ConfigSearchPathImpl()
    search.append("main", f"file://{folder}")
    search.append("schema", "structured://")
    loader = Loader(search)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            parsed, repository = loader._parse_overrides_and_create_caching_repo("main", overrides)
            loader.validate_sweep_overrides_legal(parsed, RunMode.RUN, from_shell=True)
            listed = create_defaults_list(repository, "main", parsed, prepend_hydra=False, skip_missing=False)
            config = loader._compose_config_from_defaults_list(listed.defaults, repository)
            OmegaConf.set_struct(config, True)
            loader._apply_overrides_to_config(listed.config_overrides, config)
    except Exception:
        return None
    return OmegaConf.to_container(config)


def by_truedoc(project, overrides):
    command = first_command(Fragment.of(Source("line", shlex.join(["app", *overrides]))))
    return judge(project, SearchPath("app.py", ("conf",)), ["main"], read_line(command.words[1:]))


def paths_in(data, path=()):
    yield path
    for key, value in data.items() if isinstance(data, dict) else ():
        yield from paths_in(value, (*path, key))


def some_content(rng, depth=0):
    content = {}
    for key in rng.sample(KEYS, rng.randint(0 if depth else 1, 3)):
        is_mapping = key in ("box", "lid") and depth < 2 and rng.random() < 0.8
        values = [1, "red", None, "???", "${box}"] if key != "rate" else [[1, 2], [{"size": 1}], None]
        content[key] = some_content(rng, depth + 1) if is_mapping else rng.choice(values)
    return content


def some_entry(rng, group):
    package = rng.choice(["", "", "", "", "@box", "@_global_", "@_here_", "@_global_.lid", "@box.lid"])
    if rng.random() < 0.15:
        return f"{group}/{rng.choice(OPTIONS)}{package}"
    choice = rng.choice([*OPTIONS * 5, None, "???", list(OPTIONS), "${shelf}"])
    return {f"optional {group}{package}": "absent"} if rng.random() < 0.1 else {f"{group}{package}": choice}


def some_config(rng, groups, overridden=()):
    defaults = [some_entry(rng, group) for group in groups if rng.random() < 0.7]
    if rng.random() < 0.6:
        defaults.insert(rng.randint(0, len(defaults)), "_self_")
    defaults += [{f"override {group}": rng.choice(OPTIONS)} for group in overridden]
    return yaml.safe_dump({**({"defaults": defaults} if defaults else {}), **some_content(rng)})


def some_tree(rng):
    files = {"conf/main.yaml": some_config(rng, ["till", "shelf"]), "app.py": ""}
    for option in OPTIONS:
        for group, inner in zip(GROUPS, (["drawer"], rng.choice([[], [], ["/till/drawer"]]), []), strict=True):
            header = rng.choice(["", "", "", "# @package _global_\n", "# @package box\n", "# Note\n# @package box\n"])
            files[f"conf/{group}/{option}.yaml"] = header + some_config(rng, inner)
        files[f"conf/sale/{option}.yaml"] = "# @package _global_\n" + some_config(rng, [], ["/till"])
    return files


def some_override(rng, known):
    prefix = rng.choice(["", "", "", "", "+", "+", "++", "~"])
    if rng.random() < 0.35:
        key = rng.choice([*GROUPS, "sale"]) + rng.choice(["", "", "", "@box", "@_global_"])
        value = rng.choice([*OPTIONS * 4, "absent", "[small,large]"])
    else:
        path = (*rng.choice(known), *rng.choice([(), (), (), (rng.choice(KEYS),), ("0",), ("0", "size"), ("7",)]))
        key, value = ".".join(path if path and path[0] not in "07" else ["size"]), rng.choice(VALUES)
    return f"~{key}" if prefix == "~" else f"{prefix}{key}={value}"


VALUES = ("1", "1", "red", "red", "null", "[1,2]", "{size:1}", "1,2", "'1,2'", "???", "")


def test_generated_configs_are_composed_and_overridden_as_by_hydra(tmp_path):
    seen = Counter()
    for seed in (*range(TREES), *ODD_SEEDS):
        rng, root = random.Random(seed), tmp_path / str(seed)
        project = open_project(root, some_tree(rng))
        known = list(paths_in(by_hydra(root / "conf", []) or {}))
        for count in range(LINES_FOR_EACH_TREE):
            overrides = [some_override(rng, known) for _ in range(count and rng.randint(1, 2))]
            real, judged = by_hydra(root / "conf", overrides), by_truedoc(project, overrides)
            answers = [] if isinstance(judged, Unknown) else list(judged.answers.values())
            is_refused = any(isinstance(each, Refused) for each in answers)
            seen[real is not None, is_refused] += len(known) > 1
            assert real is None or not is_refused, (seed, overrides, answers)
            if real is not None:
                assert not isinstance(judged, Unknown), (seed, overrides, judged)
                if len(judged.roots) == 1 and not any(isinstance(each, Unknown) for each in answers):
                    ours = dict(walk(judged.roots[0]))
                    vague = [path for path, node in ours.items() if node.kind in ("unknown", "interpolation")]
                    theirs = {path for path in paths_in(real) if not any(path[: len(each)] == each for each in vague)}
                    assert set(ours) - set(vague) == theirs, (seed, overrides)
    assert seen[True, False] > TREES
    assert seen[False, True] > 3 * seen[False, False], seen


APP = """
from dataclasses import dataclass, field
from typing import Any, Dict, List, Optional

from hydra.core.config_store import ConfigStore
from omegaconf import MISSING

@dataclass
class Till:
    float_size: int = 100
    name: str = MISSING

@dataclass
class CardTill(Till):
    fee: float = 0.1
    is_online: bool = True

DEFAULTS = ["_self_", {"till": "cash"}, {"shelf": "oak"}]

@dataclass
class Shop:
    defaults: List[Any] = field(default_factory=lambda: DEFAULTS)
    till: Till = MISSING
    shelf: Any = MISSING
    spare: Till = field(default_factory=lambda: CardTill(name="spare"))
    broken: Optional[Till] = None
    prices: Dict[str, int] = field(default_factory=lambda: {"tea": 2})
    branches: Dict[str, Till] = field(default_factory=lambda: {"north": Till()})
    owner: Optional[str] = None

store = ConfigStore.instance()
store.store(name="main", node=Shop)
store.store(group="till", name="cash", node=Till)
store.store("card", CardTill, "till")
store.store(group="shelf", name="base", node={"depth": 30})
store.store(group="sale", name="winter", node={"cut": 5}, package="shelf")
"""
ACCEPTED = (
    *("till.float_size=5", "till=card till.fee=0.2", "till=card till.is_online=no", "+till.name=front", "+owner=me"),
    *("spare.fee=1", "prices.tea=3", "+prices.milk=1", "shelf.depth=1 shelf.wood=ash", "+sale=winter shelf.cut=1"),
    *("+till.extra=1", "~prices.tea", "till.float_size=1_000", "till=card till.fee=inf"),
)
REFUSED = (
    *("till.fee=0.2", "till=coin", "+till=card", "till.float_size=many", "till.float_size=1.5", "+spare.name=other"),
    *(
        "prices.milk=1",
        "shelf.cut=1",
        "sale=winter",
        "till=card till.is_online=perhaps",
        "+till.float_size=1",
        "ownr=1",
    ),
)


@pytest.fixture
def structured(tmp_path, monkeypatch):
    project = open_project(tmp_path, {"app.py": APP, "conf/shelf/oak.yaml": "defaults: [base]\nwood: oak\n"})
    spec = importlib.util.spec_from_file_location("app", tmp_path / "app.py")
    monkeypatch.setitem(sys.modules, "app", importlib.util.module_from_spec(spec))
    spec.loader.exec_module(sys.modules["app"])
    return project


def test_structured_configs_take_what_hydra_takes(structured, tmp_path):
    for line in (*ACCEPTED, *REFUSED):
        answers = by_truedoc(structured, line.split()).answers.values()
        assert (by_hydra(tmp_path / "conf", line.split()) is not None) == (line in ACCEPTED), line
        assert {type(each) for each in answers} - {Accepted} == (set() if line in ACCEPTED else {Refused}), line


@pytest.mark.parametrize("override", ["branches.north.name=x", "broken.name=x"])
def test_what_a_type_would_supply_is_unknown(structured, override):
    assert [type(each) for each in by_truedoc(structured, [override]).answers.values()] == [Unknown]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"main": "size: [1"}, "not valid YAML"),
        ({"main": "defaults: [other]", "other": "defaults: [main]"}, "leads back to itself"),
        ({"main": "defaults: {till: small}"}, "no list"),
        ({"main": "defaults: [{}]"}, "can't be read"),
        ({"main": "defaults: [absent]"}, "isn't in the repository"),
        ({"main": "defaults: ['${oc.env:SHOP}']"}, "depends on"),
        ({"main": "size: " + "1" * 1_000_001}, "too large"),
        ({"main": "just words"}, "neither a mapping nor a list"),
        (
            {"main": "defaults: [n0]"} | {f"n{n}": f"defaults: [n{n + 1}, n{n + 1}]" for n in range(20)} | {"n20": ""},
            "too many",
        ),
    ],
)
def test_a_config_that_cannot_be_composed_says_why(tmp_path, files, reason):
    project = open_project(tmp_path, {"app.py": ""} | {f"conf/{name}.yaml": text for name, text in files.items()})
    assert reason in by_truedoc(project, ["size=1"]).reason
