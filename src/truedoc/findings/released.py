"""The records of the Python API that have gained fields since their release.

Programs unpack them, so each stays a tuple of the fields that it was released with. Later fields are attributes only,
as with `os.stat_result`. Within truedoc, every field is part of the tuple, and so counts when two are compared.
"""

from __future__ import annotations

import inspect
from collections import namedtuple
from collections.abc import Iterable
from typing import Any, ClassVar, Self

from truedoc.findings import report


class _Released(tuple[Any, ...]):
    """A named tuple of a record's first fields, which answers for the rest of the record too."""

    _fields: ClassVar[tuple[str, ...]]
    _record_type: ClassVar[Any]

    def __new__(cls, *values: Any, **named: Any) -> Self:
        record = cls._record_type(*values, **named)
        released = tuple.__new__(cls, record[: len(cls._fields)])
        vars(released)["_record"] = record
        return released

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Self:
        return cls(*values)

    def _replace(self, **changes: Any) -> Self:
        return self._make(self._record._replace(**changes))

    __replace__ = _replace

    def __getattr__(self, name: str) -> Any:
        return getattr(self._record, name)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"can't set the attribute {name!r}")

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *dir(self._record)}

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), tuple(self._record)


def _released(record_type: Any, *, last_field: str) -> Any:
    name, fields = record_type.__name__, record_type._fields
    first_fields = namedtuple(name, fields[: fields.index(last_field) + 1])  # type: ignore[misc]
    members = {
        "_record_type": record_type,
        "__doc__": record_type.__doc__,
        "__module__": "truedoc",
        "__signature__": inspect.signature(record_type),
    }
    return type(name, (_Released, first_fields), members)


Finding = _released(report.Finding, last_field="fingerprint")
UnknownClaim = _released(report.UnknownClaim, last_field="reason")
Report = _released(report.Report, last_field="verified_elsewhere")


def as_released(whole: report.Report) -> report.Report:
    """The report and its parts in their public shape."""
    released: report.Report = Report._make(whole)._replace(
        findings=tuple(map(Finding._make, whole.findings)),
        withheld=tuple(map(Finding._make, whole.withheld)),
        unknown_claims=tuple(map(UnknownClaim._make, whole.unknown_claims)),
    )
    return released
