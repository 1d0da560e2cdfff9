"""A project's graph and last reports, kept between runs.

The file is a line with the lengths and checksums of five parts, then the parts: the inputs, the reports, the rules'
cards and the facts as JSON, and the facts' JSON values end to end.
A run in which nothing changed reads only the first two.

The file's name covers the settings and truedoc's own source, so it is only read by the code that wrote it, and needs no
format version. `Past._holds` in `graph.py` explains when a fact in it may be reused. Whatever is damaged is a miss.
"""

from __future__ import annotations

import json
import os
import sys
import zlib
from itertools import accumulate, chain, pairwise
from typing import Any, BinaryIO

import truedoc
from truedoc.engine.codec import codec_for
from truedoc.engine.graph import FactTable, Graph, InputTable, Past
from truedoc.engine.inputs import Inputs, digest
from truedoc.engine.plan import Plan
from truedoc.findings import Report
from truedoc.rules.catalogue import RuleCard, known_cards
from truedoc.workspace.cache import CacheFolder

_INPUTS, _REPORTS, _CARDS, _FACTS, _VALUES = range(5)
_MOST_REPORTS = 4
_DAMAGE = (OSError, TypeError, ValueError, LookupError, AttributeError, RecursionError, MemoryError, OverflowError)


class Cache:
    def __init__(self, plan: Plan, inputs: Inputs, *, for_base: bool = False) -> None:
        self._present = inputs
        self._changed: list[int] = []
        self._folder = folder = CacheFolder.locate(plan.options.cwd, plan.options.cache_dir)
        self._name = digest(f"{_code_identity()}\n{plan.identity}\n{for_base}")
        self._file: BinaryIO | None = None
        try:
            # One handle serves every part, since another run may replace the file meanwhile.
            self._file = folder.path(self._name).open("rb")
            self._sizes, self._checksums = json.loads(self._file.readline(1024))
            self._offsets = list(accumulate(self._sizes, initial=self._file.tell()))
            self._inputs = InputTable(*_columns(json.loads(self._part(_INPUTS)), str, str, str))
            stamps = list(self._inputs.stamps)
            self._changed = list(inputs.changed(*self._inputs))
            self._has_new_stamps = stamps != self._inputs.stamps
            self._reports: dict[str, str] = {} if self._changed else dict(json.loads(self._part(_REPORTS)))
        except _DAMAGE:
            self.close()
            self._reports = {}

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _part(self, index: int) -> bytes:
        if self._file is None:
            raise OSError("there is no cache file")
        self._file.seek(self._offsets[index])
        data = self._file.read(self._sizes[index])
        if zlib.crc32(data) != self._checksums[index]:
            raise ValueError("the cache file is damaged")
        return data

    def report(self, request: str) -> Report | None:
        """The report of the same request, if no input has changed since."""
        try:
            report: Report = codec_for(Report).decode(json.loads(self._reports[digest(request)]))
            if self._has_new_stamps:
                self._write(self._inputs, *map(self._part, (_CARDS, _FACTS, _VALUES)))
        except _DAMAGE:
            return None
        return report

    def drop_failures(self) -> None:
        """Count the readings of history that have failed again as changed, before a run that has work to do.

        They then stay in the graph only if that run asks for them, so that no failure is told which cost it nothing.
        """
        failed = self._present.failed_readings()
        if failed and self._file:
            self._changed += [row for row, key in enumerate(self._inputs.keys) if key in failed]
            self._reports = {}
        self._present.forget(failed)

    def past(self) -> Past:
        """The earlier run's graph, with the inputs that have changed since; an empty one where there is none."""
        try:
            known_cards.update(codec_for(dict[str, RuleCard]).decode(json.loads(self._part(_CARDS))))
            keys, digests, rests_on, sizes = _columns(json.loads(self._part(_FACTS)), str, str, list, int)
            rows = set(chain.from_iterable(rests_on))
            if not rows <= set(range(-len(self._inputs.keys), len(keys))):
                raise ValueError("a fact rests on no row")
            data = memoryview(self._part(_VALUES))
            values: list[bytes | memoryview] = [data[low:high] for low, high in pairwise(accumulate(sizes, initial=0))]
            return Past(Graph(self._inputs, FactTable(keys, digests, rests_on, values)), self._changed)
        except _DAMAGE:
            self._reports = {}
            return Past(Graph.empty())

    def save(self, graph: Graph, request: str = "", report: Report | None = None) -> None:
        """Keep a run's graph, and its report under `request`. Earlier reports stay if no input has changed."""
        if not graph.inputs.keys:
            return
        if self._present.failed_readings():
            self._reports = {}  # Whichever report is recalled, it is told with the graph's failures.
        if report:
            self._reports[digest(request)] = _json(codec_for(Report).encode(report)).decode()
        keys, digests, rests_on, values = graph.facts
        facts = _json([keys, digests, rests_on, list(map(len, values))])
        self._write(graph.inputs, _json(known_cards), facts, b"".join(values))

    def _write(self, inputs: InputTable, cards: bytes, facts: bytes, values: bytes) -> None:
        parts = [_json(inputs), _json(list(self._reports.items())[-_MOST_REPORTS:]), cards, facts, values]
        self.close()  # Windows can't replace an open file
        self._folder.write(self._name, [_json([list(map(len, parts)), list(map(zlib.crc32, parts))]), b"\n", *parts])


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), check_circular=False).encode()


def _columns(table: Any, *kinds: type) -> list[list[Any]]:
    """The table, if it is lists of one length whose items are of these kinds. Raises `ValueError` or `TypeError`."""
    for column, kind in zip(table, kinds, strict=True):
        if type(column) is not list or len(column) != len(table[0]) or not set(map(type, column)) <= {kind}:
            raise ValueError("the table has another shape")
    return list(table)


def _code_identity() -> str:
    """Tells apart any two states of truedoc itself, also two commits with one version number."""
    stamps = [truedoc.__version__, sys.version, sys.prefix]
    folders = [os.path.dirname(truedoc.__file__)]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                # Its data files decide findings too, as the effects of a site's plugins do.
                if entry.is_file():
                    stamps.append(f"{entry.path} {entry.stat().st_size} {entry.stat().st_mtime_ns}")
                elif entry.name != "__pycache__" and entry.is_dir():
                    folders.append(entry.path)
    return "\n".join(sorted(stamps))
