"""Resolving and normalising URIs as System.Uri does, which differs from RFC 3986 and from urllib in many details."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from rules.arm.expressions.functions.dotnet.text import utf8
from rules.core.patterns import regex

_PARTS = regex(r"(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?://([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?", re.DOTALL)
_AUTHORITY = regex(r"(.*@)?(\[[0-9a-fA-F:.]+\]|(?:[\w-]|[^\0-\x7f])(?:[\w.-]|[^\0-\x7f])*|)(?::([0-9]{0,9}))?")
_NEEDS_ESCAPE = regex(
    r"%[c-fC-F][0-9a-fA-F](?:%[89abAB][0-9a-fA-F])+|%[0-9a-fA-F]{2}|[^A-Za-z0-9._~:/?#\[\]@!$&'()*+,;=-]"
)
_ILL_FORMED = regex(r'[\0- "<>\\^`{|}\x7f]|%(?![0-9a-fA-F]{2})|#.*#')
_DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21}
_BLANKS = " \t\r\n"


class NotAUri(ValueError):
    pass


class _Uri(NamedTuple):
    scheme: str
    authority: str | None
    path: str
    query: str
    fragment: str


def _split(text: str) -> _Uri:
    match = _PARTS.fullmatch(text)
    assert match, "every part is optional"
    return _Uri((match[1] or "").lower(), match[2], match[3], match[4] or "", match[5] or "")


@lru_cache(maxsize=64)
def is_well_formed(text: str) -> bool:
    text = text.strip(_BLANKS)
    uri = _split(text)
    if len(uri.scheme) < 2 or _ILL_FORMED.search(text) or re.search(r"[\[\]]", uri.path):
        return False
    try:
        _authority(uri)
    except NotAUri:
        return False
    return True


@lru_cache(maxsize=64)
def combine(base: str, relative: str, verbatim: str = "") -> str:
    """The characters in `verbatim` are not escaped."""
    start, relative = _split(base.strip(_BLANKS)), relative.strip(_BLANKS)
    if not start.scheme:
        raise NotAUri(base)
    if re.match(r"[a-zA-Z]:[/\\]|\\\\[^\\]", relative):
        relative = ("file:" if relative[0] == "\\" else "file:///") + relative.replace("\\", "/")
    step = _split(relative)
    if len(step.scheme) == 1 and len(relative) == 2:
        step = _Uri("", None, relative, "", "")
    if len(step.scheme) == 1:
        raise NotAUri(relative)
    if step.scheme and (step.scheme != start.scheme or step.authority is not None):
        return _written(step, verbatim)
    if step.authority is not None:
        return _written(step._replace(scheme=start.scheme), verbatim)
    if not step.path:
        fragment = step.fragment if relative else start.fragment
        return _written(start._replace(query=step.query or start.query, fragment=fragment), verbatim)
    folder = "" if step.path[0] in "/\\" else start.path[: start.path.rfind("/") + 1]
    if start.authority is not None and not folder and step.path[0] not in "/\\":
        folder = "/"
    path = folder + step.path.replace("\\", "/")
    if start.authority is None:
        path = _without_dots(f"/{path}")[1:]
    return _written(_Uri(start.scheme, start.authority, path, step.query, step.fragment), verbatim)


def _written(uri: _Uri, verbatim: str) -> str:
    def escape(match: re.Match[str]) -> str:
        found = match[0]
        if len(found) == 1:
            return found if found in verbatim else quote(utf8(found), safe="")
        if len(found) > 3:
            return found.upper()
        character = chr(int(found[1:], 16))
        return character if character.isascii() and (character.isalnum() or character in "-._~") else found

    if uri.authority is None:
        path = _NEEDS_ESCAPE.sub(escape, uri.path)
    else:
        path = _without_dots(_NEEDS_ESCAPE.sub(escape, uri.path.replace("\\", "/")))
    return f"{uri.scheme}:{_authority(uri)}{path}{_NEEDS_ESCAPE.sub(escape, uri.query + uri.fragment)}"


def _authority(uri: _Uri) -> str:
    match = _AUTHORITY.fullmatch(uri.authority or "")
    if not match or ".." in match[2] or int(match[3] or 0) > 65535 or (uri.scheme in _DEFAULT_PORTS and not match[2]):
        raise NotAUri(uri.authority)
    if uri.authority is None:
        return ""
    port = f":{int(match[3])}" if match[3] and int(match[3]) != _DEFAULT_PORTS.get(uri.scheme) else ""
    return f"//{match[1] or ''}{match[2].lower()}{port}"


def _without_dots(path: str) -> str:
    kept: list[str] = []
    segments = path.split("/")[1:]
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments and segments[-1] in (".", ".."):
        kept.append("")
    return "/" + "/".join(kept)
