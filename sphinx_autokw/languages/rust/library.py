"""What is known of Rust's own types, and the words that the walk and the linker share."""

from enum import StrEnum, auto

from ..syntax.library import Library

SLICE = "slice"
#: The library's type whose members every value has. Its argument is that value.
ANY_VALUE = "any"
#: The member that gives what `?` leaves.
SUCCESS = "?"
AWAITED = "await"
#: It follows the name of what only a rare build defines or imports, so that this is sought last.
RARE = "?"
#: The `Import.form` of `extern crate`. A `use` has its inline module there, and a `mod` its number.
EXTERN_CRATE = "extern crate"


class RustLabel(StrEnum):
    """The labels of declarations that the linker tells apart."""

    TRAIT = auto()
    VARIANT = auto()
    #: A constant of `bitflags!`.
    FLAG = auto()
    #: It has a type, but no symbol.
    FIELD = auto()


class Start(StrEnum):
    """Where a path starts. Each is a specifier for `expressions.imported`."""

    CRATE = auto()
    #: The top of this file.
    FILE = auto()
    #: Its members are the crates that the file can name.
    CRATES = auto()
    #: Its members are the file's `mod` declarations, by qualified name.
    MODULES = auto()
    #: Its members are the names with which a `use` can start. A space and the inline module follow.
    USE = auto()
    #: Its members are the variants of an enum. A space and the enum follow.
    VARIANTS = auto()


class RustRule(StrEnum):
    """The rules for `expressions.special`."""

    #: A struct or variant, then the value that a pattern takes apart.
    UNPACK = auto()
    #: What stands before `::*`.
    GLOB = auto()
    #: A function such as `from`, then the argument that chooses among its implementations.
    CONVERSION = auto()
    #: The name of an attribute or a derive, if that is a procedural macro.
    PROCEDURAL = auto()


def field_key(name: str) -> str:
    """The member that stands for a field. A method may have the same name."""
    if name.isdecimal():
        return name
    return f".{name}"


#: By derivable trait: the methods that a written implementation of another trait may also have.
DERIVED_METHODS = {"Debug": ("fmt",), "PartialEq": ("eq", "ne"), "PartialOrd": ("partial_cmp",)}
#: On a type outside the tree, these are likelier its own than those of a trait that the project adds.
COMMON_METHODS = frozenset(
    """abs all any append as_bytes as_mut as_mut_ptr as_os_str as_ptr as_ref as_slice as_str
    binary_search bytes capacity ceil char_indices chars checked_add checked_div checked_mul checked_neg
    checked_pow checked_shl checked_shr checked_sub chunks clamp clear clone cmp collect concat contains
    contains_key copy_from_slice copysign cos count count_ones dedup display div_ceil div_euclid drain
    ends_with entry eq exists exp extend extend_from_slice fill filter find first floor flush fmt fold
    fract from from_be_bytes from_bits from_le_bytes from_str get hash insert into is_alphabetic
    is_alphanumeric is_ascii is_digit is_empty is_err is_finite is_infinite is_nan is_negative is_none
    is_ok is_positive is_some is_whitespace iter join keys last leading_ones leading_zeros len lines ln
    lock log2 map max min mul_add new next parse partial_cmp pop pow powf powi push push_str read recip
    rem_euclid remove repeat replace reserve resize retain reverse rfind rotate_left rotate_right round
    saturating_add saturating_sub signum sin sort split split_at split_once splitn sqrt starts_with
    strip_prefix strip_suffix sum swap swap_bytes tan to_be_bytes to_bits to_le_bytes to_lowercase
    to_owned to_string to_uppercase to_vec trailing_zeros trim trim_end trim_start trunc truncate
    try_from try_into values with_capacity wrapping_add wrapping_mul wrapping_sub write
    """.split()  # noqa: SIM905
)

_WRAPPER = {
    "? Some Ok": "$0",
    "unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked": "fn<$0>",
    "as_ref as_mut as_deref as_deref_mut cloned copied take replace or or_else": "fn<Self>",
    "filter inspect take_if": "fn<Self, fn<_, $0>>",
    "and_then": "fn<$U, fn<$U, $0>>",
    "map_or map_or_else": "fn<$U, _, fn<$U, $0>>",
    "is_some_and is_ok_and is_none_or": "fn<bool, fn<_, $0>>",
    "iter iter_mut into_iter": "fn<Iterator<$0>>",
    "context with_context ok_or ok_or_else": "fn<Result<$0>>",
    "for": "$0",
}
_SEQUENCES = f"{SLICE} Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet FxHashSet AHashSet"
_MAPS = "HashMap BTreeMap IndexMap FxHashMap AHashMap"
_ITERATORS = "Iterator IntoIterator DoubleEndedIterator ExactSizeIterator Iter IterMut IntoIter Drain"
_GUARDS = "Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard"

LIBRARY = Library(
    {
        "": {"Some": "fn<Option<$T>, $T>", "Ok": "fn<Result<$T>, $T>"},
        ANY_VALUE: {"clone to_owned default project project_ref": "fn<$0>"},
        "mem": {"take replace": "fn<$T, $T>"},
        "cmp": {"min max": "fn<$T, $T>"},
        "iter": {"once repeat": "fn<Iterator<$T>, $T>"},
        "Option": {
            **_WRAPPER,
            "map": "fn<Option<$U>, fn<$U, $0>>",
            "get_or_insert get_or_insert_with insert flatten": "fn<$0>",
        },
        "Result PyResult": {
            **_WRAPPER,
            "Err": "$1",
            "map": "fn<Result<$U, $1>, fn<$U, $0>>",
            "map_err": "fn<Result<$0, $U>, fn<$U, $1>>",
            "unwrap_or_else": "fn<$0, fn<_, $1>>",
            "ok": "fn<Option<$0>>",
            "err": "fn<Option<$1>>",
            "unwrap_err expect_err": "fn<$1>",
        },
        f"Box Rc Arc Pin Cow ManuallyDrop Lazy LazyLock LazyCell {_GUARDS}": {
            "*": "$0",
            "new pin new_unchecked from Borrowed Owned": "fn<Box<$T>, $T>",
            "clone": "fn<Self>",
            "as_ref as_mut deref deref_mut into_owned to_mut": "fn<$0>",
            "fmt eq ne cmp partial_cmp hash default into drop": "fn<_>",
        },
        "Pin": {"get_mut get_ref get_unchecked_mut": "fn<$0>"},
        "Weak": {"upgrade": "fn<Option<$0>>"},
        "Deref DerefMut": {"*": "$0"},
        "AsRef AsMut Borrow Into": {"as_ref as_mut borrow into": "fn<$0>"},
        "Index": {"[]": "$1"},
        "Future": {AWAITED: "$0"},
        "Poll Cow": {"0": "$0"},
        "NonNull": {"as_ref as_mut as_ptr": "fn<$0>"},
        "Cell RefCell UnsafeCell": {
            "new": "fn<RefCell<$T>, $T>",
            "get get_mut take replace into_inner borrow borrow_mut": "fn<$0>",
            "try_borrow try_borrow_mut": "fn<Result<$0>>",
        },
        "OnceCell OnceLock": {"get get_mut": "fn<Option<$0>>", "get_or_init": "fn<$0>"},
        "Mutex RwLock": {"new": "fn<Mutex<$T>, $T>", "lock try_lock read write": "fn<Locked<$0>>"},
        # The standard locks give a result, others a future or the guard itself.
        "Locked": {f"* ? Ok Some {AWAITED}": "$0", "unwrap expect unwrap_or_else": "fn<$0>"},
        "Receiver": {"recv try_recv": "fn<Result<$0>>", "iter": "fn<Iterator<$0>>", "for": "$0"},
        "Py Bound": {"get borrow borrow_mut": "fn<$0>", "bind clone_ref": "fn<Self>"},
        "PyRef PyRefMut": {"*": "$0"},
        _SEQUENCES: {
            "[] for": "$0",
            "new with_capacity as_slice as_mut_slice as_ref to_vec split_off into_boxed_slice": "fn<Self>",
            "get get_mut first first_mut last last_mut front back peek": "fn<Option<$0>>",
            "pop pop_front pop_back": "fn<Option<$0>>",
            "remove swap_remove get_unchecked get_unchecked_mut": "fn<$0>",
            "iter iter_mut into_iter drain par_iter into_par_iter": "fn<Iterator<$0>>",
            "windows chunks chunks_exact": "fn<Iterator<Self>>",
            "split_first split_last": "fn<Option<tuple<$0, Self>>>",
            "split_at split_at_mut": "fn<tuple<Self, Self>>",
            "retain retain_mut sort_by_key sort_unstable_by_key binary_search_by": "fn<_, fn<_, $0>>",
            "sort_by sort_unstable_by dedup_by": "fn<_, fn<_, $0, $0>>",
        },
        _MAPS: {
            "[]": "$1",
            "for": "tuple<$0, $1>",
            "new with_capacity": "fn<Self>",
            "get get_mut remove insert": "fn<Option<$1>>",
            "iter iter_mut into_iter drain": "fn<Iterator<tuple<$0, $1>>>",
            "keys into_keys": "fn<Iterator<$0>>",
            "values values_mut into_values": "fn<Iterator<$1>>",
            "entry": "fn<Entry<$0, $1>>",
            "retain": "fn<_, fn<_, $0, $1>>",
        },
        "Entry": {"or_insert or_insert_with or_default": "fn<$1>"},
        _ITERATORS: {
            "for Item": "$0",
            "next next_back last nth peek min max": "fn<Option<$0>>",
            "into_iter by_ref rev skip take step_by": "fn<Iterator<$0>>",
            "cloned copied peekable fuse chain cycle": "fn<Iterator<$0>>",
            "filter take_while skip_while inspect": "fn<Iterator<$0>, fn<_, $0>>",
            "find min_by_key max_by_key": "fn<Option<$0>, fn<_, $0>>",
            "any all position for_each try_for_each partition flat_map": "fn<_, fn<_, $0>>",
            "map": "fn<Iterator<$U>, fn<$U, $0>>",
            "filter_map map_while": "fn<Iterator<$U>, fn<Option<$U>, $0>>",
            "find_map": "fn<$U, fn<$U, $0>>",
            "fold": "fn<$U, $U, fn<_, $U, $0>>",
            "enumerate": "fn<Iterator<tuple<usize, $0>>>",
            "zip": "fn<Iterator<tuple<$0, $U>>, Iterator<$U>>",
        },
        "Peekable Rev Cloned Copied": {"*": "$0", "peek": "fn<_>"},
        "String": {"*": "str", "as_str": "fn<str>"},
    }
)
