"""A docstring or hand-written reference states a type that contradicts the annotation.

A reader who trusts it passes a `str` where an `int` is needed, or appends to a tuple. This covers parameters,
attributes, properties, and what is returned or yielded, in Google, NumPy and Sphinx docstrings, hand-written entries,
tables, `<ParamField>` and blocks that hold only signatures. A type may be written as Python or in words, as in "list of
int or None, optional".

Two types contradict each other where no value but `None` is of both: `list` and `tuple`, `bool` and `None`, two
unrelated classes of the project's, a pair and a triple, `list[str]` and `list[int]`.

Wrong:

    -- shop/__init__.py --
    def price(sku: str, count: int = 1) -> float:
        '''Return the cost.

        Args:
            count (str): How many to buy.
        '''

Right:

    -- shop/__init__.py --
    def price(sku: str, count: int = 1) -> float:
        '''Return the cost.

        Args:
            count (int): How many to buy.
        '''

The annotation may be the wrong one of the two, so a finding is at most `likely`. The code is asked first: the default,
what the body returns, how it uses the parameter, and the overrides of an abstract method. If any of those agrees with
the docs, nothing is reported.

An unknown decorator may convert a value, and a class that the module doesn't import may be a namesake. Those cases need
a second witness: the project's other stated types hold.

It is only `possible` where:

- the docs may give the type of an enum's values, or of what pydantic or a field's converter takes;
- they say `list` of a parameter that is a tuple of any length;
- the code takes no side, and the function returns several things;
- the code takes no side, and the parameter is annotated as `bool` but defaults to `None`.

It stays silent on:

- a looser or narrower type, such as `Sequence` for a tuple, a base class, or `int` for `float`;
- prose, `optional`, a protocol, a type variable and any name that can't be traced;
- the inner type of a coroutine or generator, and an entry for one key of a returned dictionary;
- `*args`, `**kwargs`, and what has no annotation.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.class_fields import fields
from truedoc.python.classes import flavour
from truedoc.python.decorators import decoration
from truedoc.python.definition_text import definition_text
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project
from truedoc.references.accepted import accepted_by
from truedoc.references.inferred_lists import with_whose_list
from truedoc.references.types.claims import Annotated, TypeClaim, type_claims
from truedoc.references.types.evidence import Side, is_count_called_a_flag, is_list_for_a_tuple, side_of_code
from truedoc.references.types.phrases import as_annotation
from truedoc.references.types.replacements import replacement_type
from truedoc.references.types.shapes import Shape, Shapes, annotated_shapes, fits, stated_shapes, with_inner_types
from truedoc.rules.base import Rule
from truedoc.syntax.python.trees import parse_expression, unparsed
from truedoc.text.regex import regex

RULE = Rule("warning", "code", needs=("has_names",), skips_history=True)

_TYPES = "stated types"
_EARLY_VALIDATOR = regex(
    r"""validator\(\s*+(?P<fields>["'][\w\s"',]{1,300}?)?(?:mode=["'](?:before|wrap|plain)|pre=True)"""
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for claim in type_claims(project, document):
        yield _verdict(project, claim)


def _verdict(project: Project, claim: TypeClaim) -> Outcome:
    target, location = claim.target, claim.stated[0].location()
    phrases = [as_annotation(each.text, commas_part_choices=target.kind != "result") for each in claim.stated]
    if [unparsed(each) for each in phrases] == [target.annotation.strip("'\"")]:
        return Verified.at(location, _TYPES)
    annotated = annotated_shapes(project, target.scope, parse_expression(target.annotation))
    if all(each.head is None for each in annotated):
        return Unverified(location, "the annotation can't be traced")
    parts = tuple(stated_shapes(project, target.scope, each) for each in phrases)
    stated = parts[0] if len(parts) == 1 else (Shape(tuple, parts),)
    if target.kind == "result":
        annotated, stated = with_inner_types(annotated), with_inner_types(stated)
    if is_count_called_a_flag(target, stated):
        side = Side("annotation", f"its default is `{target.default}`")
        return _problem(claim, stated, annotated, _grounds(project, claim, stated, annotated, side))
    is_fitting = fits(project, stated, annotated)
    if is_fitting:
        return Verified.at(location, _TYPES)
    # Several entries may also be the keys of a dictionary, or the fields of an object.
    if is_fitting is None or (len(parts) > 1 and not any(each.head is tuple for each in annotated)):
        return Unverified(location, "it is prose, or names a type that can't be compared")
    if _may_list_choices(project, claim, stated, annotated):
        return Unverified(location, "its brackets may list the members of the union")
    if _is_about_a_key(project, claim, annotated):
        return Unverified(location, "it is the type of one key of the result")
    found = side_of_code(project, target, stated, annotated)
    if found and found.agrees_with == "docs":
        return Unverified(location, f"the annotation may be what is wrong: {found.reason}")
    return _problem(claim, stated, annotated, _grounds(project, claim, stated, annotated, found))


def _may_list_choices(project: Project, claim: TypeClaim, stated: Shapes, annotated: Shapes) -> bool:
    """Whether what reads as a tuple, such as `(int, str)`, has only members of the annotated union for its items."""
    is_bracketed = claim.stated[0].text.lstrip("`").startswith("(") and stated[0].head is tuple
    items = stated[0].arguments if is_bracketed and len(annotated) > 1 else ()
    return len(set(items)) > 1 and all(fits(project, each, annotated) for each in items)


def _is_about_a_key(project: Project, claim: TypeClaim, annotated: Shapes) -> bool:
    """Whether the entry of a returned dictionary has a name that the body uses as a key."""
    function, stated = claim.target.function, claim.stated[0]
    if claim.target.kind != "result" or function is None or not any(each.head is dict for each in annotated):
        return False
    before = stated.source.line_text(stated.line)[: stated.location().column - 1]
    name = before.strip(" \t*`(:")
    code = definition_text(project, function.location)
    return name.isidentifier() and any(f"{quote}{name}{quote}" in code for quote in "'\"")


def _problem(claim: TypeClaim, stated: Shapes, annotated: Shapes, grounds: Grounds) -> Problem:
    target, first = claim.target, claim.stated[0]
    written = ", ".join(" ".join(each.text.replace("`", "").split()) for each in claim.stated)
    annotation = " ".join(target.annotation.strip("'\"").split())
    about = f"the result of `{target.holder}`" if target.name is None else f"`{target.name}` of `{target.holder}`"
    replacement = replacement_type(claim, stated, annotated)
    return Problem(
        first.location(),
        f"{about} is said to be `{written}`, but it is annotated as `{annotation}`",
        f"{target.holder} {target.name or 'return'}",
        related=(Related(target.location, "annotated here"),),
        fix=Fix.unsafe(first.location(), replacement) if replacement else None,
        grounds=grounds,
    )


def _grounds(project: Project, claim: TypeClaim, stated: Shapes, annotated: Shapes, side: Side | None) -> Grounds:
    target, listing = claim.target, claim.listing
    grounds = CERTAIN.doubted("referent", "the annotation may be the wrong one of the two")
    if listing and listing.is_inferred and target.name:
        whose = with_whose_list(project, listing, accepted_by(project, listing.symbol), target.name, CERTAIN)
        if whose.is_bare_guess:
            return whose
    if side is None and _is_annotation_suspect(target, annotated):
        return grounds
    grounds = grounds.witnessed("source", side.reason if side else "nothing in the code speaks for the stated type")
    grounds = grounds.doubted("namespace", _why_another_value(project, target, stated, annotated))
    if is_list_for_a_tuple(project, target, stated, annotated):
        grounds = grounds.doubted("context", "a list mostly serves where a tuple of any length is asked for")
    return grounds.doubted("context", _why_converted(project, target, stated, annotated)).among(_TYPES)


def _is_annotation_suspect(target: Annotated, annotated: Shapes) -> bool:
    """Whether it may describe only one of several `return`s, or makes a flag of what has no flag's default."""
    if target.kind == "result":
        return target.function is not None and len(target.function.facts.returned) > 1
    return target.default == "None" and Shape(bool) in annotated


def _why_another_value(project: Project, target: Annotated, stated: Shapes, annotated: Shapes) -> str | None:
    """Why the docs may speak of another value or class than the one that we compare."""
    if target.function and (decorator := decoration(project, target.function).obscured_by):
        return f"`@{decorator}` may convert it"
    is_guess = any(each.is_guess for each in stated) and not any(isinstance(each.head, PyClass) for each in annotated)
    return "the module doesn't import the stated class, so it may be a namesake" if is_guess else None


def _why_converted(project: Project, target: Annotated, stated: Shapes, annotated: Shapes) -> str | None:
    """Why the docs may give the plain form in which users write a value of the annotated class."""
    if target.kind == "parameter" and _has_converter(project, target):
        return "its field has a converter"
    if target.kind != "result" and _is_converted_by_a_validator(project, target):
        return "a validator of its model may convert what it is given"
    classes = [each.head for each in annotated if isinstance(each.head, PyClass)]
    if target.kind == "result" or not classes or not any(each.head in (str, int, dict) for each in stated):
        return None
    if any(flavour(project, each) == "enum" for each in classes):
        return "the docs may give the type of the enum's values"
    is_model = target.scope.owner is not None and flavour(project, target.scope.owner) == "pydantic"
    return "pydantic converts what it is given" if is_model else None


def _is_converted_by_a_validator(project: Project, target: Annotated) -> bool:
    """Whether a pydantic validator sees the field's value before its type is checked."""
    owner = target.scope.owner
    if owner is None or target.function or flavour(project, owner) != "pydantic":
        return False
    validators = _EARLY_VALIDATOR.finditer(definition_text(project, owner.location))
    return any(each["fields"] is None or target.name in re.findall(r"\w+", each["fields"]) for each in validators)


def _has_converter(project: Project, target: Annotated) -> bool:
    declared = fields(project, target.scope.owner) if target.scope.owner and target.function is None else ()
    return any(each.location == target.location and "converter" in each.options for each in declared)
