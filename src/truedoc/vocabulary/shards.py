"""Decides which files are source, and groups them."""

from __future__ import annotations

import re
import zlib
from typing import NamedTuple

from truedoc.config.patterns import matches
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.path_kinds import is_generated, is_test_file, may_be_outside_product
from truedoc.text.regex import regex

# Any other suffix may be some language's source.
_NOT_SOURCE = frozenset(
    re.findall(
        r"\w+",
        """
        md mdx markdown qmd rmd rst rest txt adoc asciidoc tex bib ipynb po pot mo html htm css scss less sass
        png jpg jpeg gif svg ico webp bmp tif tiff avif pdf eps psd drawio excalidraw mp3 mp4 wav ogg webm mov
        ttf otf eot woff woff2 zip gz tgz bz2 xz zst tar whl egg jar 7z bin so dll dylib exe a o pyc wasm
        pt pth pkl pickle npy npz h5 onnx safetensors parquet arrow db sqlite dat data csv tsv jsonl ndjson log out
        lock sum map snap ambr pem crt key der doc docx ppt pptx xls xlsx inv txtar
        """,
    )
)
_DERIVED = regex(
    r"[.-](?:min|bundle|lock)\.\w+$|\.swagger\.json$|^\.truedoc|truedoc\.toml$"
    r"|\.sarif$|^gl-code-quality"
    r"|^(?:README|CHANGE|LICEN[CS]E|NOTICE|COPYING|AUTHORS|HISTORY|NEWS)[A-Z]*$"
)
_DEPTH = 2
_USUAL_FILES = 48
_PERIPHERAL = "+"


class Shard(NamedTuple):
    name: str
    is_core: bool
    """It holds the product itself, not tests, examples, benchmarks or tooling for the docs."""


@stored_query
def source_shards(project: Project) -> tuple[Shard, ...]:
    return tuple(Shard(name, not name.endswith(_PERIPHERAL)) for name in _grouped(project))


@stored_query
def shard_files(project: Project, shard: str) -> tuple[str, ...]:
    """The paths of a shard's code, scripts and settings. No shard has docs, media, lock files or minified bundles."""
    return tuple(_grouped(project).get(shard, ()))


@query
def _grouped(project: Project) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    folders: dict[str, tuple[str, bool]] = {}
    scripts = project.config.example_scripts
    for path in project.files():
        folder, _, name = path.rpartition("/")
        suffix = name.rpartition(".")[2].lower() if "." in name else ""
        is_source = suffix not in _NOT_SOURCE or name.startswith(("CMakeLists", "requirements"))
        if not is_source or _DERIVED.search(name) or is_generated(name):
            continue
        if folder not in folders:
            folders[folder] = "/".join(folder.split("/")[:_DEPTH]) + "/", may_be_outside_product(f"{folder}/")
        shard, is_peripheral = folders[folder]
        if is_peripheral or is_test_file(name) or matches(scripts, path):
            shard += _PERIPHERAL
        groups.setdefault(shard, []).append(path)
    return {name: part for shard in sorted(groups) for name, part in _parts(shard, groups[shard]).items()}


def _parts(shard: str, paths: list[str]) -> dict[str, list[str]]:
    """A group as one or more shards, by name.

    A large one is cut by its paths' checksums, so a new file moves no other.
    """
    parts, name = {shard: paths[:1]}, shard
    for path in paths[1:]:
        if len(paths) > 2 * _USUAL_FILES and zlib.crc32(path.encode(errors="replace")) % _USUAL_FILES == 0:
            name = f"{path}/{_PERIPHERAL}" if shard.endswith(_PERIPHERAL) else f"{path}/"
        parts.setdefault(name, []).append(path)
    return parts
