"""The words that stand on a command line without being given to its program."""

COMMAND_SLOTS = ("command", "subcommand", "cmd", "noun", "verb", "action")
"""For whichever subcommand: `shop command --help`."""

ARGUMENT_SLOTS = ("option", "options", "opts", "args", "arguments", "flag", "flags", "params", "parameters")
"""For any number of words: `[OPTIONS]`, `<extra args>`."""

KEY_SLOTS = ("key", "param", "parameter", "option", "arg", "field", "setting", "name", "a", "b", "x", "y")
VALUE_SLOTS = ("value", "val")
"""Together, for whichever override: `key=value`, `till.param1=new_value`."""

FURTHER = ("other", "more", "extra", "additional")
"""Before such a word, in brackets: `[--other-flags]`."""

REQUIREMENT_SLOTS = ("extra", "group", "option", "feature", "name")
"""For whichever extra or dependency group: `shop[extra1,extra2]`."""

SENTENCE_WORDS = ("is", "was", "has", "will", "can", "does", "are", "and", "the", "requires", "supports", "uses")
"""After a program's name, these make the line a sentence: `shop is running`."""
