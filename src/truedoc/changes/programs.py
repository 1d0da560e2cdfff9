"""The programs whose command line a change may have altered."""

from __future__ import annotations

import posixpath

from truedoc.changes.edited import affected_files
from truedoc.changes.pages import pages_with
from truedoc.commands.model import SNAPSHOT_FOLDER
from truedoc.commands.programs import Target, providers
from truedoc.packaging.packages import module_name
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_DECLARES_A_PARSER = regex(r"""argparse|add_argument|add_parser|\b(?:click|typer|fire)\b|["']--\w|\.command\(""")


@query
def suspect_programs(project: Project) -> list[Target]:
    """The programs whose command line may have changed.

    Reading a parser is slow, so it takes a changed file that may declare one, and a page that names its program.
    """
    base = project.base
    if base is None:
        return []
    changed = [path for path in affected_files(project) if base.kind(path) == "file"]
    sources = filter(None, (base.source(path) for path in changed if path.endswith(".py")))
    parsers = [source.path for source in sources if _DECLARES_A_PARSER.search(source.text)]
    targets = [Target("script", path) for path in parsers]
    modules = [name for path in parsers if (name := module_name(base, path))]
    for name in modules:
        targets += [Target("module", name.removesuffix(".__main__")), Target("module", name.partition(".")[0])]
    for name, provider in providers(base).items():
        if not provider.is_installed and (modules or provider.entry.location.path in changed):
            targets.append(Target("program", name))
    recorded = (path for path in changed if posixpath.dirname(path) == SNAPSHOT_FOLDER)
    targets += [Target("program", posixpath.basename(path).removesuffix(".json")) for path in recorded]
    targets.sort(key=lambda target: ("program", "module", "script").index(target.kind))
    return [target for target in dict.fromkeys(targets) if _may_be_run(base, target)]


def _may_be_run(base: Project, target: Target) -> bool:
    name = posixpath.basename(target.name)
    spelled = f"-m {name}" if target.kind == "module" else name
    return any(spelled in base.read(path).text for path in pages_with(base, [name]))
