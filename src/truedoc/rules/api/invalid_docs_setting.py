"""A site's setting has a value outside its choices, or names a path that the build needs and that doesn't exist.

Sphinx only warns of such a value and carries on with other behaviour than was meant: with
`autoclass_content = "auto"`, no constructor's docstring shows. A missing logo, stylesheet or theme folder leaves the
site without it, or stops the build.

A wrong value is proved. So is a missing path, unless an extension, hook or theme may add files. Then it takes a file
of nearly that name as a witness, and a build that wouldn't have failed on it. A path in `.readthedocs.yaml` is only
`possible` where that file is for a generator that no site uses, and neither the README nor the packaging links there.

Wrong:

    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    autoclass_content = "auto"
    -- docs/index.rst --
    Welcome.

Right:

    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    autoclass_content = "both"

It stays silent on computed values, on paths that git ignores or that the build may write, and on the `_static` and
`_templates` folders of Sphinx's starter settings, which git drops while they are empty.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.discovery.sites import all_sites
from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.page import SettingString, Site
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Unverified
from truedoc.generators.base.hosting import HOSTING_FILES
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.sites.left_host import why_host_is_left
from truedoc.sites.settings import needed_paths
from truedoc.text.listing import in_backticks
from truedoc.text.suggest import did_you_mean, suggest, weigh_stated_path

RULE = Rule("error", "policy")


def check_project(project: Project) -> Iterator[Outcome]:
    for site in all_sites(project):
        yield from _check_choices(site)
        for setting, written, answer in needed_paths(project, site):
            match answer:
                case Found():
                    yield VERIFIED
                case Unknown(reason):
                    yield Unverified(written.location, reason)
                case Missing() as missing:
                    yield _missing_path(project, site, setting, written, missing)


def _missing_path(project: Project, site: Site, setting: str, written: SettingString, missing: Missing) -> Problem:
    meant = next(iter(missing.candidates), None)
    grounds = missing.grounds().witnessed("slip", meant and f"the repository has `{meant}`")
    if written.location.path in HOSTING_FILES:
        grounds = grounds.doubted("context", why_host_is_left(project))
    return Problem(
        written.location,
        f"`{setting}` names `{written.value}`, but {missing.evidence}",
        subject=f"{setting} {written.value}",
        help=did_you_mean(weigh_stated_path(written.value, meant)),
        grounds=grounds.doubted("model", why_build_would_fail(project, site, site.config, "setting")),
    )


def _check_choices(site: Site) -> Iterator[Outcome]:
    for setting, choices in generator_of(site).setting_choices.items():
        value, location = site.settings.get(setting), site.locations.get(setting)
        if location is None:
            continue
        if setting in site.dynamic:
            yield Unverified(location, f"`{setting}` is computed")
        elif value is None or value in choices:
            yield VERIFIED
        else:
            meant = suggest(value, choices) if isinstance(value, str) else None
            yield Problem(
                location,
                f"`{setting}` can't be `{value!r}`",
                subject=setting,
                help=did_you_mean(meant) or f"the choices are {in_backticks(choices)}",
                fix=Fix.suggested(location, meant and meant.spelled('"{}"'.format)),
            )
