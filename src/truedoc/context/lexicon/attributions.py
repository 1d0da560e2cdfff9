"""The words that say of a name that it isn't the project's spelling."""

from truedoc.text.regex import regex

_NO_PROPER_NAME = r"(?!(?:It|This|That|Each|Every|One|We|You|They|Which|What|Who|Let|Here|There|Users?)\b)"
_PROPER_NAME = rf"\b{_NO_PROPER_NAME}[A-Z][A-Za-z]{{2,30}}\b"
_HAS = r"(?:['’]s(?: own)?|,? (?:which )?(?:has|provides|offers|calls (?:it|this|them)|names (?:it|this|them)))"

GIVES_IT_TO = regex(
    rf"(?P<before>{_PROPER_NAME})(?:{_HAS}|,? (?:it|this) is(?: called)?) `IT`"
    rf"|`IT` (?:in|from|belongs to) (?P<after>{_PROPER_NAME})(?! [A-Z\d])"
    rf"|\b(?:(?:[Cc]om(?:e|ing)|[Mm]igrating|[Ss]witching) from|[Ff]amiliar with"
    r"|[Uu]nlike(?: in)?|[Aa]s in|[Uu]sers of)"
    rf" (?P<compared>{_PROPER_NAME})[^.;`]{{0,40}}`IT`"
)
"""In a sentence that keeps its capitals: "Flask's `IT`", "`IT` in Flask", "coming from Flask, you know `IT`"."""

SPEAKS_OF_MISSPELLING = regex(r"\b(?:mis-?spel|mistyp)\w+\b[^,;]{0,40}\bIT\b|\btypos? (?:like|such as) IT\b")
"""In a plain sentence: "if you misspell CODE as IT"."""

COMPARES_LIBRARIES = regex(
    r"(?i)\bcompar(?:ed|ison) (?:with|to)\b|\b(?:vs|versus)\b|\bcoming from\b|\bequivalents? in\b"
    r"|\bother (?:libraries|packages|frameworks)\b"
)
"""In a heading."""

SHOWS_ANOTHERS_WAY = regex(r"(?:^|\. )(?:In|With|Using) \S+ you(?: would|['’]d)\b")
"""Before a block: "In requests you would write"."""

INTRODUCES_A_CALLBACK = regex(
    r"(?i)\b(?:callback|callable|handler|listener|receiver|your function)s?\b[^.]{0,80}"
    r"\b(?:signature|prototype|form|looks? like|(?:called|invoked) (?:as|like|with))\b[^.]{0,30}:$"
)
"""Before an entry: "The callback has this signature:"."""
