"""The words of which authors build names that stand for the reader's own."""

OWNERS = ("my", "your")
"""Anywhere in a name: `my_shop`, `load_your_data`, `MyTill`."""

VAGUE_OPENERS = ("some", "another")
"""At the start of a longer name: `some_option`, `AnotherTill`."""

VAGUE_BEFORE_A_KIND = ("any", "other")
"""At the start of a name that ends in one of `KINDS`: `other_model`, `any_till_method`. `any_of` is real."""

NONSENSE = ("foo", "foobar", "baz", "qux", "quux", "blah", "something", "whatever", "somewhere")
"""Anywhere in a name: `foo_plugin`."""

NONSENSE_ALONE = ("bar", "xyz", "tbd")
"""Only as a whole name, since `progress_bar` and `to_xyz` are real."""

NUMBERED = ("arg", "kwarg", "option", "param", "parameter")
"""With a digit, as a whole name: `arg1`, `option_2`."""

KINDS = (
    "app", "application", "attr", "attribute", "backend", "class", "command", "config", "data", "dataset", "dir",
    "env", "extra", "feature", "file", "folder", "func", "function", "group", "key", "lib", "method", "mod", "model",
    "module", "option", "package", "pkg", "plugin", "proj", "project", "repo", "script", "submodule", "test", "user",
)  # fmt: skip
"""What the reader may have one of: `myapp`, `somefile`, and in a path `dataset_name`. `mypy` and `mysql` are real."""

KINDS_OF_PAGE = ("faq", "howto", "intro", "ref", "topics", "tut", "tutorial", "using", "whatsnew")
"""The first word of labels in the manuals of many projects: `howto-deploy`, `tut-errors`."""

KINDS_OF_CODE = (
    "attr", "attribute", "backend", "class", "command", "extra", "feature", "func", "function", "group", "method",
    "module", "option", "package", "plugin", "submodule",
)  # fmt: skip
"""What a name in code may only say that it is: `module_name`, `ClassName`. `model_name` and `username` are real."""

ILLUSTRATING = ("specific", "particular", "certain", "new", "example", "name", "thing", "xyz", "abc")
"""Anywhere in the name of a test or a config file that only shows the form of a command: `test_specific_feature`."""

UNSPECIFIC = ("custom", "case", "sample", "path", "to", "experiment", "exp", "one", "single", "a", "b", "x", "y", "bar")
"""With `KINDS`, these make up names that say nothing of their subject: `test_case`, `custom_config`."""

PLACES = ("dir", "folder", "home", "name", "path", "root")
"""The end of a variable in a path: `runs/OUTPUT_DIR/`. `examples/BERT/` is real."""

LINK_SLOTS = ("link", "url", "uri", "href", "path")
"""What is written in place of any address: `link`, `link-to-paper`, `docs_url`."""

TO_DO = ("todo", "to-do", "tbd", "tba", "fixme", "placeholder", "coming-soon", "xxx+")
"""An author's note that something is still to be written: `TODO`, `FIXME(ann): add it`."""

FILLING_IN = ("add", "insert", "fix", "update", "missing")
"""Before one of `LINK_SLOTS`, in such a note: `add-link`, `INSERT_URL_HERE`."""

IMPORTING_KEYS = ("_target_", "_component_", "class_path", "()")
"""The keys whose value a framework imports: those of Hydra and its like, of jsonargparse, and of `logging`."""

ANY_USER = ("me", "name", "user", "username", "you")
"""In place of the owner of a home folder: `/home/username/till.log`."""
