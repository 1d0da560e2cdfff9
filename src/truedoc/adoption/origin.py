"""Where CI and pre-commit can get truedoc. It is not on PyPI, so its bare name could install anyone's package."""

from __future__ import annotations

import json
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from truedoc.config.errors import UsageError
from truedoc.text.regex import regex
from truedoc.workspace.git import LIST_REMOTES, run_git

_PACKAGE = Path(__file__).resolve().parents[1]
_ARCHIVES = (".whl", ".tar.gz", ".zip")
_SCP_STYLE = regex(r"([\w.-]+@[\w.-]+):/?(.+)")
_URL = regex(
    r"(?P<scheme>https?|ssh|git|file)://(?:(?P<user>[^/]*)@)?(?P<host>[\w.-]*)(?P<port>:\d+)?"
    r"(?P<path>/[\w.~/%+-]+)(?:@(?P<revision>\w[\w./+-]*))?(?P<fragment>#[\w./=-]+)?"
)
"""None of these characters means anything to a shell, to YAML in quotes or to a CI service."""
_THIS_MACHINE = regex(r"(?i)|localhost|127\.[\d.]+")


class Origin(NamedTuple):
    url: str
    """Of a git repository or an archive."""
    revision: str | None = None
    fragment: str = ""
    """Such as `#subdirectory=truedoc`, or an archive's `#sha256=…`."""

    @property
    def is_git(self) -> bool:
        return not self.url.endswith(_ARCHIVES)

    @property
    def requirement(self) -> str:
        at_revision = f"@{self.revision}" if self.revision else ""
        return f"truedoc @ {'git+' if self.is_git else ''}{self.url}{at_revision}{self.fragment}"


def given_origin(text: str) -> Origin:
    """What the user typed: a git URL with an optional `@REVISION`, or an archive's URL. Raises `UsageError`."""
    url = _as_url(text.strip().removeprefix("truedoc @ "))
    match = _URL.fullmatch(url)
    if match is None:
        raise UsageError("the source must be a git URL, which may end in @COMMIT, or the URL of a wheel")
    if match["user"] and (match["scheme"] != "ssh" or not match["user"].isidentifier()):
        raise UsageError("the source's URL would be committed, so it must hold no user name or token")
    return Origin(url[: match.end("path")], match["revision"], match["fragment"] or "")


def installed_origin(package: Path = _PACKAGE) -> Origin | None:
    """Where other machines can get the very code that is running. None where nothing shows that."""
    try:
        record = _direct_url(package)
        if record is None:
            return _published(package.parents[1], package)
        if record["url"].startswith("file:"):
            return _published(Path(url2pathname(urlsplit(record["url"]).path)), package)
        return _recorded(record)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):  # the record may have any shape
        return None


def remote_host(url: str) -> str | None:
    """The host of a git remote, in lower case. None for a folder."""
    match = _URL.match(_as_url(url))
    return match["host"].lower() if match and match["host"] else None


def _direct_url(package: Path) -> Any:
    """What the installer noted of a package that came from no index."""
    found = metadata.distributions(name="truedoc", path=[str(package.parent)])
    return next((json.loads(text) for each in found if (text := each.read_text("direct_url.json"))), None)


def _recorded(record: Any) -> Origin | None:
    fragment = f"#subdirectory={record['subdirectory']}" if record.get("subdirectory") else ""
    if "vcs_info" in record:
        is_git = record["vcs_info"]["vcs"] == "git"
        return _public(f"{record['url']}@{record['vcs_info']['commit_id']}{fragment}") if is_git else None
    digest = record["archive_info"].get("hashes", {}).get("sha256")
    origin = _public(record["url"] + (fragment or (f"#sha256={digest}" if digest else "")))
    return None if origin is None or origin.is_git else origin


def _published(clone: Path, package: Path) -> Origin | None:
    """The remote of a clone of truedoc, provided that the clone is at the running code, and that has been pushed."""
    if not (clone / ".git").exists() or not _has_same_code(package, clone / "src" / "truedoc"):
        return None
    commit = (run_git(clone, "rev-parse", "HEAD") or "").strip()
    urls = run_git(clone, *LIST_REMOTES) or ""
    for key, _, url in (line.partition(" ") for line in urls.splitlines()):
        remote = key.removeprefix("remote.").removesuffix(".url")
        is_pushed = run_git(clone, "rev-list", "-1", "HEAD", "--not", f"--remotes={remote}", "--") == ""
        if is_pushed and (origin := _public(f"{url}@{commit}")):
            return origin
    return None


def _has_same_code(package: Path, other: Path) -> bool:
    modules = (path.relative_to(package) for path in package.rglob("*.py"))
    return all((package / each).read_bytes() == (other / each).read_bytes() for each in modules)


def _public(url: str) -> Origin | None:
    """The URL as a machine with no keys would fetch it, without credentials. None where it is on this machine."""
    match = _URL.fullmatch(_as_url(url))
    if match is None or match["scheme"] == "file" or _THIS_MACHINE.fullmatch(match["host"]):
        return None
    if match["scheme"] == "ssh":
        server = f"https://{match['host']}"
    else:
        server = f"{match['scheme']}://{match['host']}{match['port'] or ''}"
    return Origin(server + match["path"], match["revision"], match["fragment"] or "")


def _as_url(text: str) -> str:
    scp_style = _SCP_STYLE.fullmatch(text)
    return f"ssh://{scp_style[1]}/{scp_style[2]}" if scp_style else text.removeprefix("git+")
