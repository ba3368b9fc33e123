"""Settings classes, whose fields are read from the environment."""

from __future__ import annotations

from collections.abc import Iterator

from .....model.kinds import VALUE_KINDS, SymbolKind
from .....model.wiring import Setting, SettingsClass
from ... import expressions as step
from ...conventions import SETTINGS_BASES
from ...names import Trait
from ..literals import keyword_of, last_name, positional, text_of, texts_of
from ..parsing import cst
from ..records import PendingSymbol
from ..scopes import expression_of
from .code import Code, Place, keyword

_NO_FIELDS = ("model_config", "Config")


def settings_classes(code: Code) -> Iterator[tuple[SettingsClass, bool]]:
    """Each class that may be one, with whether this file proves it. Then its prefix is final."""
    proven: dict[str, SettingsClass] = {}
    for cls in code.found.definitions:
        if cls.kind is not SymbolKind.CLASS or not cls.bases:
            continue
        bases = [expression_of(chain) for _, chain in cls.bases]
        inherited = [proven[base[1:]].prefix for base in bases if base[1:] in proven]
        is_proven = bool(inherited) or any(step.dotted(base) in SETTINGS_BASES for base in bases)
        if not is_proven and not any(
            name.endswith(("Settings", "Config")) for name in (cls.name, *dict(cls.bases))
        ):
            continue
        prefix = _option(code, cls, "env_prefix")
        text = None if prefix is None else code.string(prefix, Place(cls.scope, cls.offset))
        if prefix and not text and not isinstance(prefix, cst.SimpleString):
            continue
        keeps_case = last_name(_option(code, cls, "case_sensitive") or cst.Name("False")) == "True"
        fields = tuple(_fields(code, cls, keeps_case))
        if is_proven:
            text = next(iter(inherited), "") if text is None else text
        found = SettingsClass(cls.name, text and (text if keeps_case else text.upper()), fields)
        if is_proven:
            proven[cls.name] = found
        yield found, is_proven


def _option(code: Code, cls: PendingSymbol, name: str) -> cst.CSTNode | None:
    """What a class is configured with, in any of pydantic's ways."""
    config = getattr(code.definitions.get(f"{cls.name}.model_config"), "node", None)
    if isinstance(config, cst.Call):
        return keyword_of(config, name)
    if isinstance(config, cst.Dict):
        return next(
            (each.value for each in config.elements if text_of(getattr(each, "key", None)) == name), None
        )
    for given in getattr(cls.node, "keywords", ()):
        if given.keyword.value == name:
            value: cst.CSTNode = given.value
            return value
    return getattr(code.definitions.get(f"{cls.name}.Config.{name}"), "node", None)


def _fields(code: Code, cls: PendingSymbol, keeps_case: bool) -> Iterator[Setting]:
    for field in code.found.definitions:
        name = field.short_name
        if (
            field.scope.name != cls.name
            or field.kind not in VALUE_KINDS
            or Trait.INSTANCE_LEVEL in field.traits
        ):
            continue
        if name.startswith("_") or name in _NO_FIELDS or field.signature.lstrip(": ").startswith("ClassVar"):
            continue
        aliases = _aliases(field.node)
        for each in aliases or (name,):
            yield Setting(each if keeps_case else each.upper(), code.lines.at(field.offset), bool(aliases))


def _aliases(default: cst.CSTNode | None) -> list[str]:
    alias = keyword(default, "validation_alias", "alias", "env") if isinstance(default, cst.Call) else None
    return (
        list(filter(None, map(text_of, positional(alias))))
        if isinstance(alias, cst.Call)
        else texts_of(alias)
    )
