"""The words by which a page stands back from a name or a block. None counts outside its place in a sentence.

They are written as `stance_signs.prose.plain` leaves them: in lower case, and with no contractions.
"""

# What is spoken of.

CODE_NOUNS = (
    "api", "apis", "approach", "behavior", "behaviour", "call", "code", "command", "commands", "config",
    "configuration", "example", "examples", "form", "format", "import", "imports", "interface", "json", "name", "names",
    "option", "options", "path", "pattern", "setting", "settings", "snippet", "spelling", "style", "syntax", "toml",
    "usage", "version", "way", "yaml",
)  # fmt: skip
"""What a page calls a piece of code: "the old syntax", "Wrong usage"."""

# The past.

OLD = ("old", "older", "former", "legacy", "deprecated", "obsolete", "outdated", "removed")
"""Of a name or of code: "the old `pay`", "Legacy syntax"."""

OLD_LABELS = ("before", "was", "previous", "previously", "formerly", "original", "originally", "instead of")
"""As a whole title, comment or column head."""

FORMERLY = ("previously", "formerly", "originally", "historically", "in the past", "used to")
"""Sets a clause in the past: "Previously, you wrote:"."""

PLACED = (
    "lived", "resided", "located", "placed", "stored", "kept", "found", "defined", "declared", "implemented", "hosted",
    "housed", "contained", "included", "shipped", "exposed", "provided", "maintained",
)  # fmt: skip
"""After one of `FORMERLY`, these tell where a thing was. "Previously described in" points at a page of today."""

TAKEN_AWAY = ("removed", "renamed", "replaced", "moved", "dropped", "deleted", "superseded", "retired", "merged")
"""Of a name, in a past tense: "`pay` was renamed"."""

OUT_OF_USE = ("deprecated", "obsolete", "gone", "unsupported", "not supported", "not available")
"""Of a name, in any tense: "`pay` is obsolete"."""

NO_LONGER = (
    "exist", "exists", "work", "works", "available", "supported", "needed", "used", "required", "accepted", "valid",
    "necessary", "recommended", "read",
)  # fmt: skip
"""What follows "`pay` (is) no longer". "`pay` no longer rounds" asserts `pay`."""

WROTE = (
    "wrote", "had to", "needed to", "would", "could", "looked", "used to", "was written", "was done", "was", "were",
)  # fmt: skip
"""Makes "previously" speak of how code was written, and not of an earlier step of a tutorial."""

TURNS_TO_TODAY = (
    "now", "today", "new", "instead", "becomes", "should", "since", "as of", "in favor of", "in favour of", "prefer",
    "replaced by", "replaced with", "renamed to", "moved to", "changed", "added", "introduced",
)  # fmt: skip
"""What follows one of these is of today again."""

BECOMES = ("becomes", "become", "is now", "should become", "should now be", "with", "by", "to", "into")
"""As all that stands between two blocks, or in a comment between two parts of one."""

ONWARDS = ("later", "newer", "above", "higher", "up")
"""After a version and "and" or "or": "1.2 and later"."""

UNRELEASED = ("preview", "beta", "alpha", "experimental", "upcoming", "unreleased", "dev", "next", "planned")
"""Beside a version that doesn't yet replace the one before it: "v2 (preview)"."""

PREPARED = (
    "made", "created", "generated", "produced", "prepared", "preprocessed", "processed", "derived", "obtained",
    "computed", "converted", "extracted",
)  # fmt: skip
"""In the past tense, of a thing whose making a block records: "The data set was prepared as follows:"."""

# The future.

PLANNED = ("planned", "proposed", "hypothetical", "imaginary", "fictional", "fictitious", "future")
"""Of a name or of code: "a hypothetical `pay`", "Proposed API"."""

NOT_YET = (
    "not yet implemented", "not implemented yet", "not yet available", "not available yet", "not yet supported",
    "not supported yet", "coming soon", "to be added", "planned", "proposed",
)  # fmt: skip
"""Of a name or a block: "`pay` is not yet implemented"."""

WISHES = ("in the future", "in a future release", "in a future version", "ideally", "eventually")
"""Before "could" or the like: "Ideally, you would write:"."""

MAKES = (
    "create", "creates", "creating", "generate", "generates", "generating", "produce", "produces", "write", "writes",
    "save", "saves", "downloads", "make", "emits", "outputs",
)  # fmt: skip
"""With a path as its object: "create `till.py`", "save it as `till.py`"."""

MADE = ("created", "generated", "produced", "written", "saved", "downloaded", "built", "exported")
"""Of a path: "`till.log` is created", "saved to `till.log`"."""

MAKES_IN_TRANSLATION = ("创建", "新建", "生成", "保存")
"""Anywhere in the clause before a path."""

# What is wrong on purpose.

WRONG = (
    "wrong", "bad", "incorrect", "invalid", "broken", "malformed", "not ok", "not valid", "not allowed", "rejected",
    "illegal", "unsupported", "not supported", "problematic", "noncompliant", "non-compliant",
)  # fmt: skip
"""Of code: "Wrong:", "this is invalid", "the following broken example"."""

WRONG_LABELS = (
    "do not", "do not do this", "never do this", "avoid", "avoid this", "common mistake", "common mistakes", "mistake",
    "not like this", "anti-pattern", "error", "fails", "typo", "what not to do", "错误示例", "错误写法",
)  # fmt: skip
"""As a whole title, comment or column head."""

FAULTY = (
    "incompatible", "mismatched", "unclosed", "unmatched", "undefined", "unexpected", "unknown", "missing",
    "nonexistent", "non-existent", "no such", "forbidden", "disallowed", "too many", "too few", "never awaited",
    "not awaited", "forgot", "not good", "not callable", "type error", "type mismatch", "validation error", "mistake",
    "misspelled",
)  # fmt: skip
"""With `WRONG`, what a comment calls its statement or a part of it: "unknown carrier", "has incompatible type"."""

HANDLED = (
    "ignored", "skipped", "dropped", "filled", "replaced", "handled", "allowed", "kept", "created", "treated", "set",
    "passed", "removed", "converted", "logged",
)  # fmt: skip
"""Of what is faulty, in a comment on working code: "missing keys are ignored"."""

OUTCRIES = ("oops", "whoops", "uh oh", "boom", "kaboom", "nope", "cannot do that")
"""At the start of a comment."""

BREAKS = ("raises", "throws", "blows up", "blow up", "explodes", "breaks")
"""As all that a comment says."""

CHECKERS = ("type checker", "type checkers", "checker", "linter", "mypy", "pyright", "pylint")
OBJECTS = (
    "complain", "complains", "flag", "flags", "flagged", "reject", "rejects", "rejected", "catch", "catches", "caught",
    "report", "reports", "reported", "warn", "warns",
)  # fmt: skip
"""Together: "the type checker complains", "caught by mypy"."""

MISGUIDED = ("naive", "buggy", "faulty", "flawed", "erroneous", "problematic")
"""Of code: "a naive attempt", "the following buggy program"."""

CORRECTIONS = (
    "use instead", "instead", "instead, do", "instead, use", "instead, write", "do this instead", "use this instead",
    "solution", "fix", "fixed", "correct", "corrected", "good", "better", "compliant", "should be", "it should be",
)  # fmt: skip
"""As all that stands between a block and the one that mends it."""

WRONG_IN_NAMES = ("invalid", "bad", "wrong")
"""At the start of a value, or of the variable that gets it: `"invalid-email"`, `bad_order = Order(-1)`."""

RIGHT_LABELS = ("after", "new", "now", "good", "correct", "right", "ok", "do", "fixed", "better", "valid", "instead")
"""A comment that starts so ends the reach of the one above."""

WRONG_MARKS = ("❌", "✗", "✘", "🚫", "👎", "⛔", "💥")
RIGHT_MARKS = ("✅", "✓", "✔", "👍")

FAILS = ("fail", "fails", "crash", "crashes", "errors out", "error out")
"""Of code: "this fails"."""

DOES_NOT = ("work", "parse", "compile", "load", "run", "exist", "validate")
"""What follows "this does not" or "this will not"."""

ORDERS_TO_FAIL = ("fail", "raise", "throw")
"""Opens a comment that tells what a setting asks for, where a condition follows: "Raise an error on duplicates"."""

RAISES = (
    "raise", "raises", "throw", "throws", "result in", "results in", "cause", "causes", "trigger", "triggers", "give",
    "gives", "produce", "produces", "get", "is", "be",
)  # fmt: skip
"""With an error as its object: "this raises an error"."""

ERROR_IN_TRANSLATION = (
    "fehler", "erreur", "erro", "errore", "fout", "błąd", "hata", "lỗi", "ошибк", "помилк", "エラー", "에러", "오류",
    "错误", "錯誤", "报错", "報錯", "त्रुटि", "خطأ",
)  # fmt: skip
"""In a comment beside a statement. Translations keep the code and translate its comments. Some are stems."""

REFUSALS = (
    "error:", "no such option", "no such command", "no such file", "unrecognized", "invalid choice", "invalid value",
    "unknown option", "unknown command", "unknown flag", "missing argument", "missing option", "no rule to make",
    "can't open file", "no module named", "command not found", "syntax error", "parse error", "unexpected eof",
)  # fmt: skip
"""What a program prints when it rejects a command. These are as printed, with their contractions."""

CONTRASTS = (
    "instead of", "rather than", "not", "no", "never use", "not use", "not write", "not type", "not run", "not call",
    "not to be confused with", "typo", "misspelled", "misspelling", "mistyped",
)  # fmt: skip
"""Right before a name: "use `pay`, not `charge`"."""

# Output.

OUTPUT_NOUNS = (
    "output", "outputs", "result", "results", "stdout", "stderr", "traceback", "response", "printout", "return value",
)  # fmt: skip
"""As a label, or as a subject: "The output is:"."""

OUTPUT_IN_TRANSLATION = ("输出", "结果", "返回", "日志")
"""At the end of a lead-in, or before "如下" (as follows) there."""

PRINTS = (
    "print", "prints", "output", "outputs", "return", "returns", "yield", "yields", "give", "gives", "produce",
    "produces", "display", "displays", "log", "logs", "report", "reports", "result in", "results in", "evaluates to",
    "responds with",
)  # fmt: skip
"""With the block as its object: "This prints:". "This prints the total:" leads to source."""

PRINTING = ("printing", "giving", "producing", "yielding", "returning", "resulting in")
"""After a comma: "It runs, printing:"."""

PRINTED = ("printed", "displayed", "logged", "returned", "output")
"""Of the block: "The following is printed:"."""

MESSAGES = ("message", "messages", "log", "logs", "warning", "error", "information")
"""What the reader is told that they see: "You should see the following message:"."""

RUNNERS = ("script", "program", "function", "method", "server", "tool", "query")
"""With `CODE_NOUNS`, what may print: "The script prints:"."""

# Sketches and stand-ins.

PSEUDO_CODE = (
    "pseudo-code",
    "pseudocode",
    "pseudo code",
    "pseudo-python",
    "schematically",
    "schematic",
    "conceptually",
)
"""Anywhere in a block's title or lead-in."""

ABRIDGED = ("simplified", "high-level", "rough", "abridged", "condensed")
WORKINGS = ("algorithm", "flow", "implementation", "logic", "loop", "version of", "view of")
"""Together, of a block that retells how code works: "the simplified loop". A simplified example is still to be run."""

OUTLINES = (
    "skeleton",
    "sketch",
    "general form",
    "general structure",
    "general shape",
    "grammar",
    "starter template",
    "starting template",
)
"""Of a block that leaves parts out, though the names in it are real."""

SUPPOSES = ("suppose", "imagine", "assume", "assuming", "say", "if you have", "given")
"""Before something that the reader is taken to have: "suppose you have a module `till`"."""

STYLE = ("code style", "coding style", "coding conventions", "coding standards", "style guide", "import order")
"""In a heading, over Python that shows how code is laid out, for which any names will do."""

FOR_EXAMPLE = ("e.g.", "for example", "for instance", "such as", "like", "例如", "比如")
"""Right before a path."""
