"""The words of code that may give a note or a keyword."""

from __future__ import annotations

import re
from enum import StrEnum
from functools import lru_cache

from .words import CodeWords


class Sign(StrEnum):
    """A clue that a word or a definition gives. If it leads to a note, its value is that note's rule."""

    CLASS_TEMPLATE = "class-template"
    VIRTUAL_INTERFACE = "virtual-interface"
    SMART_POINTER = "smart-pointer"
    SCOPE_GUARD = "scope-guard"
    UNBOUNDED_COPY = "unbounded-copy"
    SHELL_CALL = "shell-call"
    UNCHECKED_CAST = "unchecked-cast"
    LOCK = "lock"
    GIL_RELEASE = "gil-release"
    GIL_ACQUIRE = "gil-acquire"
    SIMD = "simd"
    OPENMP = "openmp"
    KERNEL = "kernel"
    KERNEL_LAUNCH = "kernel-launch"
    MAIN = "main"
    ENV = "env"
    THROW = "throw"
    BOUND_FUNCTION = "bound-function"
    BOUND_CLASS = "bound-class"
    METHOD_TABLE = "method-table"
    MODULE = "module"


_SIGNS = re.compile(
    r"""(?P<UNBOUNDED_COPY>gets|strcpy|strcat|stpcpy|wcscpy|wcscat|v?sprintf)
    |(?P<SHELL_CALL>_?w?system|_?w?popen)
    |(?P<UNCHECKED_CAST>reinterpret_cast)
    |(?P<SMART_POINTER>make_(?:unique|shared|intrusive))
    |(?P<LOCK>lock_guard|(?:unique|scoped|shared)_lock|(?:Reader|Writer)?MutexLock|pthread_mutex_lock
        |pthread_rwlock_(?:rd|wr)lock|EnterCriticalSection|PyThread_acquire_lock|PyMutex_Lock)
    |(?P<GIL_RELEASE>gil_scoped_release|Py_BEGIN_ALLOW_THREADS|PyEval_SaveThread)
    |(?P<GIL_ACQUIRE>gil_scoped_acquire|PyGILState_Ensure)
    |(?P<SCOPE_GUARD>\w*Guard|\w+_guard|(?:make_)?scope_exit)
    |(?P<SIMD>_mm(?:256|512)?_[a-z]\w+|s?v[a-z]\w+_(?:[suf](?:8|16|32|64))(?:_[xzm])?
        |vec_(?:vsx_)?(?:ld|st|xl|xst|splats))
    |(?P<KERNEL_LAUNCH><<<)
    |(?P<ENV>(?i:\w*get_?env(?:_s|_?var|ironmentvariable[aw]?)?|(?:check|has|read)_?env))
    |(?P<THROW>throw)
    |(?P<BOUND_FUNCTION>def(?:_static|_submodule|_(?:readwrite|readonly|property|prop|rw|ro)\w*)?)
    |(?P<BOUND_CLASS>class_|classh|enum_|native_enum)
    |(?P<METHOD_TABLE>PyMethodDef|PyGetSetDef|PyMemberDef)
    |(?P<MODULE>PYBIND11_(?:EMBEDDED_)?MODULE|NB_MODULE)""",
    re.VERBOSE,
)


@lru_cache(maxsize=1 << 16)
def _sign(word: str) -> Sign | None:
    match = _SIGNS.fullmatch(word)
    return Sign[match.lastgroup] if match and match.lastgroup else None


def signs_in(code: CodeWords) -> list[tuple[int, Sign]]:
    """The words that are clues for notes, each as its position and its `Sign`."""
    signs = {word: sign for word in code.vocabulary if (sign := _sign(word))}
    if not signs:
        return []
    return [(at, signs[word]) for at, word in enumerate(code.words) if word in signs]
