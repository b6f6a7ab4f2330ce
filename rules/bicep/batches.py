"""Has one compiler process compile many files, and keeps the results by content.

The files are made the modules of one template, whose JSON then holds that of each. Unlike `bicep jsonrpc`, which
conda-forge's build cannot start, this works with every release. A file that does not fit is compiled by itself.
"""

import json
import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from rules.bicep.bundle import Bundle, bundle_of, can_be_named
from rules.bicep.compiler import Compiled, Compiler, CompilerFailed, compiled
from rules.bicep.limits import MAX_BYTES
from rules.bicep.outline import outline_of
from rules.core.source import Source, Unreadable

_PARENT = "stackaudit-batch.bicep"
_SECONDS = 35.0
_ROUNDS = 3
_KEPT = 64
_SCOPES = {
    "'subscription'": "subscription('s')",
    "'managementGroup'": "managementGroup('m')",
    "'tenant'": "tenant()",
}

_results: OrderedDict[tuple[Compiler, Bundle], Compiled] = OrderedDict()


def result_for(compiler: Compiler, bundle: Bundle) -> Compiled:
    result = _results.get((compiler, bundle)) or compiled(compiler, bundle)
    _keep(compiler, bundle, result)
    return result


def compile_ahead(compiler: Compiler, source: Source, paths: Sequence[str]) -> None:
    """One error leaves no JSON at all, so the files that had none go another round."""
    waiting = [bundle for bundle in _compatible(_bundles(source, paths)) if (compiler, bundle) not in _results]
    deadline = time.monotonic() + _SECONDS
    with suppress(CompilerFailed, Unreadable):
        for _ in range(_ROUNDS):
            if len(waiting) > 1:
                waiting = _round(compiler, waiting, deadline - time.monotonic())


def _round(compiler: Compiler, bundles: list[Bundle], seconds: float) -> list[Bundle]:
    """Gives those that are worth another."""
    calls = (_call_of(number, bundle) for number, bundle in enumerate(bundles))
    files = {path: data for bundle in bundles for path, data in bundle.files}
    files[_PARENT] = "\n".join(["targetScope = 'tenant'", *calls]).encode()
    result = compiled(compiler, Bundle(_PARENT, tuple(files.items()), ()), seconds)
    if not result.errors:
        resources = json.loads(result.json)["resources"]
        for call in resources.values() if isinstance(resources, dict) else resources:
            _keep(compiler, bundles[int(call["name"])], Compiled(json.dumps(call["properties"]["template"])))
        return []
    refused_calls = {error.line - 2 for error in result.errors if error.path == _PARENT}
    sound = []
    for number, bundle in enumerate(bundles):
        if errors := tuple(error for error in result.errors if error.path in bundle.code):
            _keep(compiler, bundle, Compiled("", errors))
        elif number not in refused_calls:
            sound.append(bundle)
    return sound if len(sound) < len(bundles) else []


def _call_of(number: int, bundle: Bundle) -> str:
    """On one line. The values that it passes do not reach the module's own JSON."""
    declarations = outline_of(bundle.path, dict(bundle.files)[bundle.path].decode()).root.children
    target = next((each.value[-1].text for each in declarations if each.name == "targetScope" and each.value), "")
    scope = _SCOPES.get(target, "resourceGroup('s', 'g')")
    names = dict.fromkeys(each.name for each in declarations if each.keyword == "param")
    values = ", ".join(f"{name}: any(0)" for name in names)
    path = bundle.path.replace("'", r"\'").replace("$", r"\$")
    return f"module m{number} '{path}' = {{ name: '{number}', scope: {scope}, params: {{ {values} }} }}"


def _bundles(source: Source, paths: Sequence[str]) -> Iterator[Bundle]:
    for path in filter(can_be_named, paths):
        with suppress(Unreadable):
            yield bundle_of(source, path)


def _compatible(bundles: Iterable[Bundle]) -> Iterator[Bundle]:
    """Those that can lie in one folder, also where letter case does not count."""
    files = {_PARENT: (_PARENT, b"")}
    for bundle in bundles:
        own = {path.lower(): (path, data) for path, data in bundle.files}
        agrees = _PARENT not in own and all(files.get(name, file) == file for name, file in own.items())
        if agrees and sum(len(data) for _, data in (files | own).values()) <= MAX_BYTES:
            files |= own
            yield bundle


def _keep(compiler: Compiler, bundle: Bundle, result: Compiled) -> None:
    _results[compiler, bundle] = result
    _results.move_to_end((compiler, bundle))
    while len(_results) > _KEPT:
        _results.popitem(last=False)
