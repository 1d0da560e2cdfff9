"""What Sphinx's directives and roles mean, whether they are written in reST or in MyST."""

from truedoc.readers.directives.meaning import Written, add_directive
from truedoc.readers.directives.names import is_code, is_known, takes_argument
from truedoc.readers.directives.python_domain import add_field
from truedoc.readers.directives.roles import add_role, split_title
from truedoc.readers.directives.scope import Scope

__all__ = [
    "Scope",
    "Written",
    "add_directive",
    "add_field",
    "add_role",
    "is_code",
    "is_known",
    "split_title",
    "takes_argument",
]
