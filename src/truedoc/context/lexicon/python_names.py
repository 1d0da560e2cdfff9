"""Names that mean the same in every project's examples. Others are learned from the project's own imports."""

MODULES = (
    "argparse", "asyncio", "base64", "contextlib", "csv", "dataclasses", "functools", "hashlib", "importlib",
    "itertools", "json", "logging", "math", "os", "pathlib", "pickle", "re", "shutil", "subprocess", "sys", "tempfile",
    "threading", "time", "typing", "warnings",
)  # fmt: skip
"""Standard modules whose names nobody gives to a variable. `queue` and `email` are not among them."""

ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "sns": "seaborn", "tf": "tensorflow"}

EVERYDAY_NAMES = frozenset(
    {"agent", "api", "app", "client", "config", "core", "data", "dataset", "db", "engine", "env", "logger", "main"}
    | {"model", "models", "parser", "pipeline", "request", "response", "server", "service", "session", "settings"}
    | {"src", "task", "test", "tests", "tokenizer", "tools", "trainer", "util", "utils"}
)
"""A package may have such a name, but so may any variable, or a package of the reader's."""

STANDARD_NAMES = {
    "typing": (
        "Annotated", "Any", "Callable", "ClassVar", "Dict", "Generic", "Iterable", "Iterator", "List", "Literal",
        "NamedTuple", "Optional", "Tuple", "TypedDict", "TypeVar", "Union",
    ),
    "collections": ("OrderedDict", "defaultdict", "namedtuple"),
    "dataclasses": ("dataclass",),
    "datetime": ("timedelta",),
    "decimal": ("Decimal",),
    "enum": ("Enum",),
    "pathlib": ("Path",),
}  # fmt: skip
"""What examples import from each standard module, and no reader would define."""

KERNEL_NAMES = ("In", "Out", "dbutils", "displayHTML", "getfigs", "r", "sc", "snakemake", "spark", "sqlContext")
"""What IPython, Quarto, a workflow engine or a hosted notebook binds before the first cell."""

PLAIN_MAGICS = (
    "aimport", "autoreload", "bash", "capture", "cd", "conda", "config", "env", "file", "html", "ls", "markdown",
    "matplotlib", "mkdir", "pip", "prun", "pwd", "sh", "tensorboard", "time", "timeit", "watermark", "writefile",
    "xmode",
)  # fmt: skip
"""The magics, and the extensions of the same name, that bind no name but those written after them."""

TYPING = (
    "annotation", "annotations", "hint", "hints", "mypy", "pyright", "type check", "type checker", "type checkers",
    "type checking",
)  # fmt: skip
"""On a page whose subject is annotations, and which may therefore defy one."""
