"""All that truedoc asks of a site generator. The questions are in `protocol`, one module for each subject.

A generator states `name` and `config_names`, and implements `read_site`. The rest has defaults, which describe a plain
generator: it builds `a/b.md` as `a/b.html`, copies other files, rewrites links to sources and makes GitHub's slugs.
A `path` is from the repository's root, and a `url` from the top of the built site.
"""

from __future__ import annotations

from truedoc.generators.base.protocol.addresses import Addresses
from truedoc.generators.base.protocol.build import Build
from truedoc.generators.base.protocol.links import Links
from truedoc.generators.base.protocol.names import Names
from truedoc.generators.base.protocol.sources import Sources


class Generator(Addresses, Links, Names, Build, Sources):
    """It holds no state: all that is known of one site is in its `Site`."""
