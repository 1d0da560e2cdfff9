"""The words that say of a name that it isn't the project's spelling."""

from truedoc.text.regex import regex

_NO_PROPER_NAME = r"(?!(?:It|This|That|Each|Every|One|We|You|They|Which|What|Who|Let|Here|There|Users?)\b)"
_PROPER_NAME = rf"\b{_NO_PROPER_NAME}[A-Z][A-Za-z]{{2,30}}\b"
_HAS = r"(?:['’]s(?: own)?|,? (?:which )?(?:has|calls (?:it|this|them)|names (?:it|this|them)))"

GIVES_IT_TO = regex(
    rf"(?P<before>{_PROPER_NAME})(?:{_HAS}|,? (?:it|this) is(?: called)?) `IT`"
    rf"|`IT` (?:in|from|belongs to) (?P<after>{_PROPER_NAME})(?! [A-Z\d])"
)
"""In a sentence that keeps its capitals: "Flask's `IT`", "Flask calls this `IT`", "`IT` in Flask"."""

SPEAKS_OF_MISSPELLING = regex(r"\b(?:mis-?spel|mistyp)\w+\b[^,;]{0,40}\bIT\b|\btypos? (?:like|such as) IT\b")
"""In a plain sentence: "if you misspell CODE as IT"."""
