"""Works out from the options what a run covers: the root, the settings, the rules and the files to read."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from truedoc.config.errors import UsageError
from truedoc.config.load import load_config, require_known
from truedoc.config.patterns import matches
from truedoc.config.schema import Config
from truedoc.engine.options import Options
from truedoc.engine.selection import select_rules
from truedoc.engine.sources import tree_on_disk
from truedoc.findings.grounds import LEVELS
from truedoc.generators.catalogue import generator_names
from truedoc.queries.project import BUILT_SITE, SITE_PACKAGES
from truedoc.rules.catalogue import selectable_names
from truedoc.workspace.checkout import CheckoutTree
from truedoc.workspace.locate import find_root, find_site_packages, is_inside
from truedoc.workspace.tree import FileTree

if TYPE_CHECKING:
    from truedoc.workspace.revision import RevisionTree


class Plan(NamedTuple):
    root: Path
    config: Config
    options: Options
    paths: tuple[str, ...]
    """The files and folders to report on, relative to the root; `""` is all of it."""
    mounts: dict[str, Path]

    @property
    def rules(self) -> frozenset[str]:
        """The rules to report. Working them out imports them."""
        return select_rules(self.config, self.options)

    @property
    def identity(self) -> str:
        """All that answers depend on, beside the files."""
        return repr((self.root, self.config, self.mounts))

    @property
    def request(self) -> str:
        """All that the report depends on, beside the answers."""
        options = self.options
        rules = options.select, options.extend_select, options.ignore
        return repr((self.paths, rules, options.min_confidence, options.explain))

    def tree(self, main: FileTree | None = None) -> FileTree:
        """The files of the run. `main` takes the place of the disk, as a revision or an editor's buffers do."""
        return tree_on_disk(self.root, self.mounts, main or self.checkout())

    def checkout(self) -> CheckoutTree:
        """A fresh look at the project's folder."""
        return CheckoutTree(self.root, self.paths)

    def base_revision(self, since: str) -> RevisionTree:
        from truedoc.workspace.merge_base import find_merge_base
        from truedoc.workspace.revision import RevisionTree

        return RevisionTree(self.checkout(), find_merge_base(self.root, since))

    def is_reported(self, path: str) -> bool:
        if path in self.paths:
            return True
        within = any(not folder or path.startswith(folder + "/") for folder in self.paths)
        return within and not matches(self.config.exclude, path)


def make_plan(options: Options) -> Plan:
    require_known([*(options.select or ()), *options.extend_select, *options.ignore], selectable_names(), "rule")
    require_known(filter(None, [options.min_confidence]), LEVELS, "confidence")
    cwd = Path(os.path.realpath(options.cwd))
    paths = [_existing(cwd, path) for path in options.paths]
    root, config_file = find_root(cwd, paths)
    if options.config is not None:
        config_file = cwd / options.config
    config = load_config(config_file, selectable_names(), generator_names()) if config_file else Config()
    config = config._replace(exclude=config.exclude + options.exclude)
    relative = [path.relative_to(root).as_posix() for path in paths or [cwd]]
    return Plan(
        root=root,
        config=config,
        options=options,
        paths=tuple("" if path == "." else path for path in relative),
        mounts=_mounts(options, config, cwd, root),
    )


def _existing(cwd: Path, given: str) -> Path:
    path = Path(os.path.abspath(cwd / given))
    if not os.path.lexists(path):
        raise UsageError(f"the path {given} doesn't exist")
    # A link to a file keeps its own name, under which the project knows it.
    return Path(os.path.realpath(path)) if path.is_dir() else Path(os.path.realpath(path.parent), path.name)


def _mounts(options: Options, config: Config, cwd: Path, root: Path) -> dict[str, Path]:
    """The folders that a run sees beside the project: a Python environment's packages, and a built site."""
    chosen = None
    if options.python:
        chosen = cwd / options.python
    elif config.python:
        chosen = root / config.python
    mounts = {}
    if site_packages := find_site_packages(root, chosen):
        # Whoever wrote the repository wrote its settings too, so only the command line may lead out of it.
        if config.python and not options.python and not is_inside(site_packages, root):
            raise UsageError(f"the setting `python` leads out of the project; pass `--python {config.python}` instead")
        mounts[SITE_PACKAGES] = site_packages
    if options.site is not None:
        site = mounts[BUILT_SITE] = cwd / options.site
        if not site.is_dir():
            raise UsageError(f"the built site {options.site} is not a folder")
        if not any(site.rglob("*.html")):
            raise UsageError(f"{options.site} holds no HTML; build the site first, and name its output folder")
    return mounts
