"""Refuses settings that name something the project lacks. Left alone, they would switch checks off unnoticed."""

from __future__ import annotations

from truedoc.config.errors import UsageError
from truedoc.evidence.lookup import Missing
from truedoc.queries.project import Project


def require_stated_paths(project: Project) -> None:
    config = project.config
    schemas = [each.schema.partition("#")[0] for each in config.config_schemas]
    files = [schema for schema in schemas if "/" in schema or schema.endswith((".json", ".yaml", ".yml"))]
    for key, kind, paths in (
        ("source-roots", "folder", config.source_roots),
        ("sites.root", "folder", [site.root for site in config.sites]),
        ("sites.config", "file", [site.config for site in config.sites if site.config]),
        ("config-schemas.schema", "file", files),
    ):
        for path in paths:
            if project.kind(path) != kind:
                raise UsageError(f"the setting `{key}` names {path}, and the project has no such {kind}")
    for model in sorted(set(schemas) - set(files)):
        from truedoc.python.inference import resolve

        if isinstance(answer := resolve(project, model.replace(":", ".")), Missing):
            raise UsageError(f"the setting `config-schemas.schema` names `{model}`, but {answer.evidence}")
