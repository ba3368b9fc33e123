"""What the standard library's pointers and containers hand back, and what its classes pass on."""

from __future__ import annotations

from ..records import TEMPLATE_PARAMETER, UNKNOWN
from ..spelling import last_name
from ..vocabulary import word_set
from .value_types import TypeFamily, ValueType, inside, pointer_to

_POINTERS = word_set("unique_ptr shared_ptr")
_SEQUENCES = word_set(
    "vector array deque list forward_list span initializer_list queue stack priority_queue "
    "set multiset unordered_set unordered_multiset"
)
_MAPS = word_set("map multimap unordered_map unordered_multimap")
_ELEMENTS = word_set("at front back top")
_POSITIONS = word_set("begin end rbegin rend find lower_bound upper_bound data")
_CONST_POSITIONS = word_set("cbegin cend crbegin crend")
_ITERATORS = word_set("iterator reverse_iterator")
_CONST_ITERATORS = word_set("const_iterator const_reverse_iterator")
_STRINGS = word_set("string string_view")
_CLASSES = _POINTERS | _SEQUENCES | _MAPS | _STRINGS
_CLASSES |= word_set("optional pair atomic weak_ptr reference_wrapper nullptr_t")
#: All the members of test fixtures and of the standard classes that are made to be derived from.
_KNOWN_BASES = {
    **dict.fromkeys(
        ("Test", "TestWithParam", "WithParamInterface"),
        word_set("SetUp TearDown GetParam HasFailure HasFatalFailure IsSkipped RecordProperty"),
    ),
    **dict.fromkeys(
        word_set("exception runtime_error logic_error invalid_argument out_of_range"), word_set("what")
    ),
    **dict.fromkeys(word_set("true_type false_type integral_constant bool_constant"), word_set("value")),
    "enable_shared_from_this": word_set("shared_from_this weak_from_this"),
}

_SIZE = ValueType(TypeFamily.NUMBER, "size_t")
_CHARACTER = ValueType(TypeFamily.BUILT_IN, "char")


def is_known(name: str) -> bool:
    """Whether we know anything of a standard class."""
    return name in _CLASSES


def may_inherit(base: str, name: str) -> bool:
    """Whether a name that stands alone may be a member of a base class that is not in the tree."""
    # A compiler does not look into a base that depends on a template's parameter.
    if TEMPLATE_PARAMETER in base:
        return False
    if base == UNKNOWN:
        return True
    library = base.removeprefix("::").partition("::")[0]
    if library in ("std", "testing") and last_name(base) in _KNOWN_BASES:
        return name in _KNOWN_BASES[last_name(base)]
    return library != "std" or name.islower()


def pointee(holder: ValueType) -> ValueType | None:
    """The type that `*` and `->` give for a pointer or a smart pointer."""
    if holder.name in _POINTERS:
        return holder.argument(0)
    if holder.name == "optional":
        return inside(holder.is_const, holder.argument(0))
    return None


def element(holder: ValueType) -> ValueType | None:
    """The type that a loop over a container yields."""
    if holder.name in _SEQUENCES:
        return inside(holder.is_const or holder.name.endswith("set"), holder.argument(0))
    if holder.name in _MAPS:
        return holder._replace(name="pair", arguments=(inside(True, holder.argument(0)), holder.argument(1)))
    return _CHARACTER if holder.name in _STRINGS else None


def indexed(holder: ValueType) -> ValueType | None:
    """The type that `[]` gives for a container or a map."""
    if holder.name in _MAPS:
        return inside(holder.is_const, holder.argument(1))
    return element(holder)


def field(holder: ValueType, name: str) -> ValueType | None:
    """The type of a pair's `first` or `second`."""
    if holder.name == "pair" and name in ("first", "second"):
        return inside(holder.is_const, holder.argument(0 if name == "first" else 1))
    return None


def nested_type(holder: ValueType, name: str) -> ValueType | None:
    """The type that a name such as `std::vector<T>::iterator` stands for. An iterator counts as a pointer."""
    if name in _ITERATORS or name in _CONST_ITERATORS:
        return pointer_to(inside(name in _CONST_ITERATORS, element(holder)))
    return element(holder) if name == "value_type" else None


def result(holder: ValueType, method: str) -> ValueType | None:
    """The type that a method of a standard class returns."""
    if method in ("size", "length"):
        return _SIZE
    if holder.name in _STRINGS:
        if method == "substr":
            return holder._replace(is_const=False)
        return pointer_to(inside(True, _CHARACTER)) if method == "c_str" else None
    if method in _ELEMENTS:
        return indexed(holder)
    if method in _POSITIONS or method in _CONST_POSITIONS:
        return pointer_to(inside(method in _CONST_POSITIONS, element(holder)))
    if holder.name in _POINTERS and method in ("get", "release"):
        return pointer_to(holder.argument(0))
    if (holder.name, method) == ("weak_ptr", "lock"):
        return holder._replace(name="shared_ptr")
    if (holder.name, method) in (("optional", "value"), ("atomic", "load"), ("reference_wrapper", "get")):
        return holder.argument(0)
    return None
