"""What a plain sentence says of the block beside it. It must point at the block, by a word or by its final colon."""

from __future__ import annotations

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.model import Stance
from truedoc.context.stance_signs.prose import main_clauses
from truedoc.context.stance_signs.tenses import is_set_in_the_past, turns_to_today
from truedoc.text.regex import regex

_NOUN = any_of(words.CODE_NOUNS)
_THIS = (
    rf"(?:(?:this|these|that|the (?:following|above|next))(?: (?:\w+ )?{_NOUN})?|the {_NOUN} (?:below|above))"
    r"(?:, however,)?"
)
_MODAL = r"(?:(?:will|would|should|now|also|then|still|\w+ly) ){0,2}"
FAILURE = (
    rf"{_MODAL}(?:{any_of(words.FAILS)}"
    rf"|{any_of(words.RAISES)} (?:an? |the )?(?:\w+ )?(?:ERROR|error|exception)\b(?! handl| messag| class| type)"
    rf"|(?:(?:does|do|will|would) not|cannot|no longer) {any_of(words.DOES_NOT, ('works',))}"
    rf"|(?:is|are|be) (?:\w+ly )?(?:{any_of(words.WRONG)}|a mistake))"
)
"""A pattern for what is said of code that fails: "will raise an error", "does not work", "is invalid"."""

_CLAUSE = r"(?:^\W*|[,;:] (?:and |but |so )?|\b(?:but|so|that|because) )"
_THIS_FAILS = regex(rf"{_CLAUSE}{_THIS} {FAILURE}(?P<rest>.*)")
_DEED_FAILS = regex(
    rf"{_CLAUSE}(?:(?!nothing|something|anything|everything)\w+ing (?:[\w'-]+ ){{1,10}}?|you )"
    rf"{FAILURE}(?P<rest>[^,;]*):$"
    rf"|\b(?:if|when) (?:you|we) [^,]*, (?:[\w-]+ ){{1,3}}?"
    rf"(?:{FAILURE}|(?:error|ERROR|exception) (?:is|will be) \w+):+$"
)
_CONDITION = regex(r"\b(?:if|when|whenever|unless|only|on|for(?! example| instance)|without|gracefully)\b")
_ORDER_TO_FAIL = regex(rf"\W*{any_of(words.ORDERS_TO_FAIL)}")
_GOES_ON = regex(r"\b(?:if|when|unless|until|so|but|instead)\b")
_CALLED_WRONG = regex(
    rf"\b(?:this|following|here is an?|examples? of(?: an?)?) {any_of(words.WRONG)} (?:{_NOUN}|file|python)"
    r"|\b(?:deliberate|intentional)(?:ly)? (?:\w+ )?(?:wrong|invalid|broken|malformed|error|mistake|typo)"
    r"|\bcommon (?:mistake|bug)(?: is\b|:)|\b(?:spot|find) the (?:mistake|bug)"
    r"|\b(?:do not|never) (?:do|write|use) (?:this|the following)[:.!]"
    r"|\b(?:you cannot|it is an error to) (?:do this|do|write):|^\W*but this (?:does|will) not:"
    rf"|\b{_THIS}(?: file)? (?:has|contains) an? (?:\w+ )?(?:error|ERROR|typo|mistake|bug)\b(?! handl)"
)
_IS_SHOWN = (
    r"(?: (?:of|for) \w+ing\b[^,:]*?)?(?:[:,.]|$| (?:is|was)(?::| as follows| shown| still| deprecated)"
    r"| (?:\w+ )?(?:look|still\b|works?\b))"
)
"""What shows that "the old config" is the block. In "the old config is backed up" it isn't."""
_CALLED_OLD = regex(
    rf"{_CLAUSE}(?:with |in |using |here is |this is )?(?:the|this|an?|your) {any_of(words.OLD)} (?:\w+ )?{_NOUN}"
    rf"(?={_IS_SHOWN})"
    rf"|{_CLAUSE}{_THIS} (?:(?:is|are|was|were|has been|have been) (?:now )?"
    rf"(?:{any_of(words.OUT_OF_USE)}|no longer {any_of(words.NO_LONGER)})"
    rf"|(?:was|were|has been|have been) {any_of(words.TAKEN_AWAY)}|used to\b)"
)
_REJECTED = regex(
    r"^\W*(?:so,? )?(?:instead of|rather than)\b(?!.*(?:,|\b(?:you|we|use)\b))"
    r"|\b(?:instead of|rather than)(?: (?:writ|do|us|call|runn)ing)?(?: this)?:+$"
)
_CALLED_FUTURE = regex(
    rf"\b(?:the|this|an?) {any_of(words.PLANNED)} (?:\w+ )?(?!version){_NOUN}{_IS_SHOWN}"
    rf"|{_THIS} (?:is|are) {any_of(words.NOT_YET)}"
    rf"|^\W*{any_of(words.WISHES)},? (?:you|we|one|this|it|the {_NOUN}) (?:could|might|may|would|will be able)\b"
    rf"|^\W*imagine an? {_NOUN}|\bonce (?:it is |this is )?implemented\b"
    r"|\b(?:we|i) (?:propose|plan to)\b"
)
_PSEUDO_CODE = regex(any_of(words.PSEUDO_CODE))
_RETELLS = regex(
    rf"\b(?:this|following|is an?|is the) {any_of(words.ABRIDGED)} (?:\w+ )?{any_of(words.WORKINGS)}[^,;]*$"
    r"|\b(?:is|does|works) roughly(?: (?:like )?this| as follows| the following| equivalent to)?:+$"
)
_OUTLINE = regex(
    rf"\b(?:this|following|an?|the) (?:\w+ )?{any_of(words.OUTLINES)}|\bfill(?:ing)? in the (?:blanks|gaps|\w*holders)"
    r"|\b(?:has|have|takes?|of|follows?) (?:the|this) (?:following )?form:$"
    r"|\bthe (?:general )?(?:syntax|signature) (?:is|looks like)(?: this| as follows)?:+$"
)
_OUTPUT = any_of(words.OUTPUT_NOUNS)
_MESSAGE = rf"(?:\w+ )?{any_of(words.OUTPUT_NOUNS, words.MESSAGES)}"
_AS_SHOWN = (
    rf"(?: (?:out|back|you|us))?(?: (?:something|(?:an? |the )?{_MESSAGE}|an? \w+(?= like| similar| with| of)))?"
    r"(?: (?:like|similar to|such as|along the lines of|shown|(?:with|of|in)(?= the following)))?"
    rf"(?: (?:this|that|these|so|as follows|(?:the one )?below|the following(?: \w+){{0,2}})(?: {_MESSAGE})?)?"
    r"(?: (?:to|on|in) (?:the |your )?(?:console|terminal|screen|stdout|stderr|logs?))?(?: \([^()]*\))?"
)
"""All that may stand between a verb and the block that is its object: "something like this"."""
_WILL = r"(?:(?:will|would|should|might|may|can|then|now|also) ){0,2}"
# Most of these verbs are nouns too ("Enable rich output:", "Inspect the logs:"), so each needs its subject.
_IT_PRINTS = (
    rf"(?:(?:\b(?:this|it|which|that|CODE|above|will|would|should) "
    rf"|\b(?:the|this|above|following) {any_of(words.CODE_NOUNS, words.RUNNERS)} )"
    rf"{_WILL}{any_of(words.PRINTS)}"
    rf"|{any_of(words.PRINTS)}(?<=s)(?= something| the following| this)"
    rf"|, {any_of(words.PRINTING)})"
)
_YOU_SEE = rf"\b(?:you|we) {_WILL}(?:see|get|obtain|receive)"
_OUTPUT_IS = (
    rf"(?:^\W*|\b(?:the|its|your|an?) )(?:(?:[\w-]+ )?{_OUTPUT}|logs?|printed \w+)"
    rf"(?: (?:of|from|for|in)(?: [\w-]+){{1,5}}?)? {_WILL}"
    r"(?:is|are|be|looks?|reads?|resembles?|shows?|contains?)"
)
_ANNOUNCES_OUTPUT = regex(
    rf"(?:{_IT_PRINTS}|{_YOU_SEE}|{_OUTPUT_IS}){_AS_SHOWN}\W*$"
    rf"|\b(?:here|below|following|this) (?:is|are|shows) (?:the|its|an?|some) (?:[\w-]+ ){{0,4}}{_OUTPUT}\W*$"
    rf"|^\W*(?:the )?(?:\w+ )?{_OUTPUT} (?:of|from) [^,]*:$|\b(?:with|in) the following {_OUTPUT}\W*$"
    rf"|\b(?:is|are|be) {any_of(words.PRINTED)} (?:as follows|like this|below)\W*$"
    rf"|(?:{'|'.join(words.OUTPUT_IN_TRANSLATION)})(?:示例|信息)?(?:如下(?:所示)?|为|是|类似于?)\W*$"
    rf"|\bthe following(?: {_MESSAGE})? {_WILL}(?:is|are|be) {any_of(words.PRINTED)}\b[^,]*$"
)
_WAS_MADE = regex(
    rf"^\W*(?:the|this|these|our|it|they|CODE)\b[^,;]*? (?:was|were) (?:\w+ly )?{any_of(words.PREPARED)}"
    r" (?:with|using|by|via|from|as follows|like)\b[^,;]*:$"
)
_INVITES = regex(r"\b(?:you|your|reproduc\w+|regenerat\w+|above|below)\b")
_POINTS = regex(r":\W*$|\b(?:this|these|following|below|here)\b|如下|^which \w+$")
_BECOMES = regex(rf"\W*(?:(?:this|which|it) )?{any_of(words.BECOMES)}(?: this| the following)?\W*$")


def said_before(sentence: str) -> Stance | None:
    """What the last sentence before a block says of it, as "Before 1.0, you wrote:" and "This prints:" do."""
    if not _POINTS.search(sentence):
        return None
    if _PSEUDO_CODE.search(sentence) or _RETELLS.search(sentence):
        return "sketch"
    if _says_that_it_fails(sentence) or _deed_fails(sentence):
        return None if turns_to_today(sentence.rpartition(",")[2].replace("now", "")) else "counter-example"
    if _calls_it_old(sentence) or _REJECTED.search(sentence) or is_set_in_the_past(sentence, len(sentence)):
        return "past"
    if _CALLED_FUTURE.search(sentence):
        return "future"
    return "output" if _ANNOUNCES_OUTPUT.search(sentence) else None


def said_after(sentence: str) -> Stance | None:
    """What the first sentence after a block says of it, as "This fails, because" does."""
    points_back = "above" in sentence or not (sentence.endswith(":") or "following" in sentence or "below" in sentence)
    return "counter-example" if points_back and _this_fails(sentence) else None


def said_within(comment: str) -> Stance | None:
    """What a comment says of the code at it, as "this will fail" and "the old way" do."""
    if _says_that_it_fails(comment):
        return "counter-example"
    if _calls_it_old(comment) or is_set_in_the_past(comment, len(comment)):
        return "past"
    return "sketch" if _PSEUDO_CODE.search(comment) else None


def records_a_making(sentence: str) -> bool:
    """Whether it tells how a thing outside the page was made, and doesn't invite the reader to do the same."""
    return bool(_WAS_MADE.match(sentence)) and main_clauses(sentence) == sentence and not _INVITES.search(sentence)


def offers_an_outline(sentence: str) -> bool:
    """Whether it offers the block as a form to fill in: "Start from this skeleton:"."""
    return bool(_POINTS.search(sentence) and _OUTLINE.search(sentence))


def joins_old_to_new(paragraph: str) -> bool:
    """Whether it is no more than "becomes:" or "with this:", between two pieces of code."""
    return _BECOMES.match(paragraph) is not None


def orders_a_failure(comment: str) -> bool:
    """Whether it tells when working code is to fail, as "fail on an empty till" does."""
    return bool(_ORDER_TO_FAIL.match(comment) and _CONDITION.search(comment))


def _says_that_it_fails(sentence: str) -> bool:
    is_called_wrong = _CALLED_WRONG.search(main_clauses(sentence)) and not any(
        remedy in sentence for remedy in ("avoid", "fix", "prevent")
    )
    return bool(is_called_wrong) or _this_fails(sentence)


def _this_fails(sentence: str) -> bool:
    """Whether it fails as it stands. "This fails if the till is empty" is said of working code."""
    said = _THIS_FAILS.search(sentence)
    if not said:
        return False
    return not _CONDITION.search(sentence[: said.start()] + said["rest"].partition("because")[0])


def _deed_fails(sentence: str) -> bool:
    """Whether the block shows a deed that fails, as after "Passing two prices raises an error:"."""
    said = _DEED_FAILS.search(sentence)
    return said is not None and not _GOES_ON.search(said["rest"] or "")


def _calls_it_old(sentence: str) -> bool:
    said = _CALLED_OLD.search(sentence)
    return said is not None and not turns_to_today(sentence[said.end() :])
