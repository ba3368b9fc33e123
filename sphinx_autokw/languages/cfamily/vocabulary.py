"""The words that the languages reserve, and the spelling that gives a macro away."""

from __future__ import annotations

import re
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    """The set of the words in a string."""
    return frozenset(words.split())


TYPES = word_set(
    "void bool _Bool char char8_t char16_t char32_t wchar_t short int long float double signed unsigned auto"
)
#: Not reserved, but a project that defines one does so for old compilers or in a namespace of its own.
STANDARD_TYPES = word_set("size_t ssize_t ptrdiff_t intptr_t uintptr_t") | {
    f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)
}
CONSTANTS = word_set("true false nullptr NULL")
CLASS_KEYS = word_set("class struct union enum")
ACCESS = word_set("public protected private")
#: They say something about a declaration, but nothing about where its name stands.
SPECIFIERS = word_set(
    "export static extern inline virtual explicit friend typedef constexpr consteval constinit mutable "
    "register thread_local typename volatile _Thread_local _Noreturn _Complex __inline __inline__ "
    "__forceinline __forceinline__ __extension__ __restrict __restrict__ __global__ __device__ __host__ "
    "__shared__ __constant__ __managed__ __cdecl __stdcall __fastcall"
)
#: The same, and they may take arguments.
ATTRIBUTES = word_set(
    "__attribute__ __attribute __declspec alignas _Alignas __align__ __launch_bounds__ _Pragma __pragma "
    "noexcept throw asm __asm __asm__ explicit"
)
TYPE_OPERATORS = word_set("decltype typeof __typeof __typeof__ _Atomic")
CASTS = word_set("static_cast dynamic_cast const_cast reinterpret_cast")
#: An expression or a statement follows them, never a name that is being declared.
STATEMENT_WORDS = word_set(
    "if else for while do switch case default break continue return try catch throw new delete sizeof "
    "alignof typeid co_await co_return co_yield and or not xor this operator template requires "
    "static_assert _Static_assert static_cast dynamic_cast const_cast reinterpret_cast"
)
KEYWORDS = frozenset().union(
    CLASS_KEYS,
    ACCESS,
    SPECIFIERS,
    ATTRIBUTES,
    TYPE_OPERATORS,
    STATEMENT_WORDS,
    word_set("const namespace using goto concept override final"),
)
RESERVED = KEYWORDS | TYPES | CONSTANTS

_MACRO = re.compile(r"_?[A-Z][A-Z\d_]+|__\w+|\w+_[A-Z]{2}[A-Z\d]*|restrict")


def is_name(word: str) -> bool:
    """Whether a word is an identifier and no keyword."""
    return word.isidentifier() and word not in RESERVED


def is_literal(word: str) -> bool:
    """Whether a word is a number, a string, a character or a constant such as `true`."""
    return word[:1].isdigit() or word.endswith(('"', "'")) or word in CONSTANTS


@lru_cache(maxsize=1 << 14)
def may_be_macro(word: str) -> bool:
    """Whether a word is spelled like a macro: `LIB_API`, `PyObject_HEAD`, `__nonnull`. Some types are too."""
    return word not in RESERVED and bool(_MACRO.fullmatch(word))
