"""JavaScript's and TypeScript's rules for a name that is not found."""

from __future__ import annotations

import re

from ...model.links import Target
from ..syntax.checker import Doubts, SyntaxChecker
from ..syntax.values import Meaning, Sort
from .library import COMPONENT, EXPORTS, WHOLE

_COMPUTES_EXPORTS = re.compile(r"\bexports\[|\((?:module\.)?exports\s*,|,\s*(?:module\.)?exports\)").search
_COMPUTES_MEMBERS = re.compile(
    r"Object\.(?:assign|definePropert\w+)\((?:this|[\w.]+\.prototype)"
    r"|(?:this|prototype)\[.*\] *=[^=]|new Proxy\(|\[\w+: string\]"
).search


class JavaScriptChecker(SyntaxChecker):
    """An object may be given members at any time, and be of any subclass."""

    # The globals that a project may have had its own of, before its platforms all had them.
    predeclared = frozenset(
        """
        AbortController AbortSignal AggregateError Array AsyncIterable Awaited Blob Buffer CustomEvent
        DOMException Error Event EventTarget File FormData Headers Iterable Iterator JSON Map NoInfer
        NonNullable Object Omit Parameters Partial Pick Promise PromiseLike PropertyKey Proxy ReadableStream
        Readonly Record Reflect Request Required Response ReturnType Set Symbol TextDecoder TextEncoder
        TransformStream URL URLSearchParams WeakMap WeakRef WeakSet WebSocket WritableStream __dirname
        __filename after afterAll afterEach atob before beforeAll beforeEach btoa clearTimeout console crypto
        describe document expect fetch global globalThis isFinite isNaN it jest navigator performance process
        queueMicrotask requestAnimationFrame require self setImmediate setTimeout structuredClone test vi
        window
        """.split()  # noqa: SIM905
    )
    common_members = frozenset(
        (
            "apply",
            "bind",
            "call",
            "constructor",
            "hasOwnProperty",
            "length",
            "name",
            "prototype",
            "toString",
            "valueOf",
        )
    )

    def plain_name_doubts(self, path: str, name: str) -> Doubts:
        if re.search(
            rf"(?:\btypeof |/\* *globals? [^*]*|\b(?:window|global|globalThis)\.){re.escape(name)}\b",
            self.files[path].text,
        ):
            yield "it may be a global"

    def module_doubts(self, module: Meaning, name: str, seen: set[Meaning]) -> Doubts:
        yield from super().module_doubts(module, name, seen)
        if module.sort is Sort.MODULE and module.name == EXPORTS:
            names = self.resolver.scopes.names(module.path)
            if (EXPORTS, WHOLE) in names.bindings or _COMPUTES_EXPORTS(self.files[module.path].text):
                yield f"{module.path} computes its exports"

    def type_doubts(self, path: str, value: Meaning, name: str) -> Doubts:
        yield from super().type_doubts(path, value, name)
        for heir in self.tree.heirs(value.target):
            if Target(heir.path, f"{heir.symbol}.{name}") in self.tree.definitions(name):
                yield f"only `{heir.symbol}` has it now"
        for each in (
            path,
            *(holder.path for holder in self.resolver.members.lineage(value) if holder.declaration),
        ):
            if re.search(rf"\.{re.escape(name)}\s*(?:\|\||\?\?)?=[^=]", self.files[each].text):
                yield f"{each} assigns a property of that name"
        is_component = value.declaration is not None and value.declaration.label == COMPONENT
        provided = rf"""\b(?:mixins|extends|setup)\b|\b{re.escape(name)}(?:\s*:|["'],|["']\])"""
        if is_component and re.search(provided, self.files[value.path].text):
            yield "the component may have it as data, as a prop or from a mixin"
        if _COMPUTES_MEMBERS(self.files[value.path].text):
            yield f"{value.path} sets properties by computed names"
        if re.search(
            rf"@ts-(?:expect-error|ignore).*\n.*\b{re.escape(name)}\b|\.{re.escape(name)}\)\.(?:toBeUndefined|to\.be\.undefined)",
            self.files[path].text,
        ):
            yield None
