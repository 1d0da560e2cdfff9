"""Makes the checkouts of a repository that CI services and users make, with real git."""

import shutil

from support.projects import check_json, git


def clone(source, target, *options):
    """A clone through git's own protocol, so that `--depth` and `--filter` apply."""
    git(source, "config", "uploadpack.allowFilter", "true")
    git(source, "clone", "-q", *options, source.as_uri(), str(target))
    return target


def export(source, target):
    """The files alone."""
    return shutil.copytree(source, target, symlinks=True, ignore=shutil.ignore_patterns(".git"))


def found(root, *arguments):
    return [(each["rule"], each["path"], each["line"]) for each in check_json(root, *arguments)["findings"]]
