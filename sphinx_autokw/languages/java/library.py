"""What is known of Java's own types, and the words that the walk and the linker share."""

from enum import StrEnum, auto

from ..syntax.library import Library

ARRAY = "array"
NULL = "null"
#: The key of the package's name in `Surface.details`.
PACKAGE = "package"
#: The label of a record's component.
COMPONENT = "component"


class JavaRule(StrEnum):
    """The rules for `expressions.special`."""

    #: A method, then the arguments that choose among its overloads.
    OVERLOAD = auto()
    #: A new value, then the arguments.
    CONSTRUCTOR = auto()
    #: A method, if it has no overload.
    ONLY_OVERLOAD = auto()
    #: `Type.super`.
    SUPER = auto()
    ARITHMETIC = auto()
    #: The label of a `case`: as a member of the value switched on, then as a plain name.
    CASE = auto()


#: Each widens to those after it, except that nothing widens to `char`.
NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")
BOXES = {
    "boolean": "Boolean",
    "char": "Character",
    "int": "Integer",
    **{each: each.title() for each in ("byte", "short", "long", "float", "double")},
}
#: By type: all its supertypes but `Object` that a parameter is likely to have.
SUPERTYPES = {
    name: frozenset(supertypes.split())
    for names, supertypes in {
        "String": "CharSequence Comparable Serializable",
        "StringBuilder StringBuffer": "CharSequence Appendable Comparable Serializable",
        "Byte Short Integer Long Float Double BigInteger BigDecimal": "Number Comparable Serializable",
        "Boolean Character Enum File": "Comparable Serializable",
        "Number Throwable URL": "Serializable",
        "Object Type CharSequence Appendable Iterable Iterator Map Comparable Serializable Cloneable"
        " Flushable AutoCloseable Runnable": "",
        "Closeable": "AutoCloseable",
        "Class": "Type AnnotatedElement GenericDeclaration Serializable",
        "ParameterizedType GenericArrayType WildcardType": "Type",
        "Path": "Comparable Iterable Watchable",
        "Pattern": "Serializable",
        "Charset": "Comparable",
        ARRAY: "Cloneable Serializable",
        "Collection": "Iterable",
        "List Set Queue": "Collection Iterable SequencedCollection",
        "ArrayList": "List AbstractList Collection Iterable SequencedCollection RandomAccess Serializable",
        "HashSet": "Set AbstractSet Collection Iterable Serializable",
        "HashMap LinkedHashMap": "Map AbstractMap HashMap SequencedMap Serializable",
        "Reader StringReader InputStreamReader BufferedReader": "Reader Readable Closeable AutoCloseable",
        "Writer StringWriter OutputStreamWriter": "Writer Appendable Flushable Closeable AutoCloseable",
        "InputStream ByteArrayInputStream FileInputStream": "InputStream Closeable AutoCloseable",
        "OutputStream ByteArrayOutputStream": "OutputStream Flushable Closeable AutoCloseable",
        "Exception IOException": "Exception Throwable Serializable",
        "RuntimeException": "Exception Throwable Serializable",
    }.items()
    for name in names.split()
}
#: No other type can stand for one of these.
FINAL = {"String", "Class", "StringBuilder", "Pattern", "URL", "Optional", ARRAY, *BOXES.values()}

_COLLECTIONS = (
    "Iterable Collection List ArrayList LinkedList AbstractList CopyOnWriteArrayList Set HashSet TreeSet"
    " LinkedHashSet SortedSet NavigableSet AbstractSet EnumSet Queue Deque ArrayDeque PriorityQueue"
    " BlockingQueue Stack Vector"
)
_MAPS = (
    "Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap AbstractMap EnumMap IdentityHashMap"
    " WeakHashMap ConcurrentMap ConcurrentHashMap"
)
_VISITOR = "fn<_, fn<_, $0>>"
_FILTER = "fn<Self, fn<_, $0>>"

LIBRARY = Library(
    {
        "Object": {
            "toString": "fn<String>",
            "getClass": "fn<Class>",
            "hashCode": "fn<int>",
            "equals": "fn<boolean>",
        },
        ARRAY: {"[] for": "$0", "length": "int", "clone": "fn<Self>"},
        "Enum": {"valueOf": "fn<$0>", "values": "fn<array<$0>>", "name": "fn<String>", "ordinal": "fn<int>"},
        "Class": {"cast newInstance": "fn<$0>", "getName getSimpleName": "fn<String>"},
        "String": {
            "substring trim strip toLowerCase toUpperCase replace replaceAll repeat concat format valueOf"
            " join": "fn<String>",
            "length indexOf lastIndexOf": "fn<int>",
            "charAt": "fn<char>",
            "split": "fn<array<String>>",
            "toCharArray": "fn<array<char>>",
            "getBytes": "fn<array<byte>>",
        },
        "Number Byte Short Integer Long Float Double BigInteger BigDecimal": {
            f"{name}Value": f"fn<{name}>" for name in NUMBERS
        },
        "StringBuilder": {"append": "fn<Self>", "length": "fn<int>"},
        "Integer": {"parseInt": "fn<int>", "valueOf": "fn<Integer>", "MAX_VALUE MIN_VALUE": "int"},
        "Long": {"parseLong": "fn<long>", "valueOf": "fn<Long>", "MAX_VALUE MIN_VALUE": "long"},
        "Double": {
            "parseDouble": "fn<double>",
            "valueOf": "fn<Double>",
            "MAX_VALUE MIN_VALUE NaN POSITIVE_INFINITY NEGATIVE_INFINITY": "double",
        },
        "Float": {
            "valueOf": "fn<Float>",
            "MAX_VALUE MIN_VALUE NaN POSITIVE_INFINITY NEGATIVE_INFINITY": "float",
        },
        _COLLECTIONS: {
            "for": "$0",
            "get getFirst getLast first last peek peekFirst peekLast poll pollFirst pollLast pop take element"
            " remove removeFirst removeLast": "fn<$0>",
            "iterator listIterator descendingIterator": "fn<Iterator<$0>>",
            "stream parallelStream": "fn<Stream<$0>>",
            "subList reversed": "fn<List<$0>>",
            "forEach removeIf": _VISITOR,
            "sort": "fn<_, fn<_, $0, $0>>",
            "size indexOf": "fn<int>",
        },
        "List": {"of": "fn<List<$T>, $T>"},
        "Arrays Collections": {"asList singletonList": "fn<List<_>>", "unmodifiableList": "fn<$T, $T>"},
        "Objects": {"requireNonNull": "fn<$T, $T>"},
        _MAPS: {
            "get getOrDefault put putIfAbsent remove computeIfAbsent": "fn<$1>",
            "keySet": "fn<Set<$0>>",
            "values": "fn<Collection<$1>>",
            "entrySet": "fn<Set<Entry<$0, $1>>>",
            "forEach": "fn<_, fn<_, $0, $1>>",
            "size": "fn<int>",
        },
        "Entry": {"getKey": "fn<$0>", "getValue": "fn<$1>"},
        "Iterator ListIterator": {"next previous": "fn<$0>", "forEachRemaining": _VISITOR},
        "Stream": {
            "filter peek takeWhile dropWhile sorted distinct limit skip": _FILTER,
            "forEach anyMatch allMatch noneMatch flatMap mapToInt mapToLong mapToDouble": _VISITOR,
            "map": "fn<Stream<$U>, fn<$U, $0>>",
            "findFirst findAny min max": "fn<Optional<$0>>",
            "toList": "fn<List<$0>>",
        },
        "Optional": {
            "get orElse orElseGet orElseThrow": "fn<$0>",
            "filter": _FILTER,
            "ifPresent flatMap": _VISITOR,
            "map": "fn<Optional<$U>, fn<$U, $0>>",
            "of ofNullable": "fn<Optional<$T>, $T>",
        },
        "Supplier ThreadLocal AtomicReference WeakReference SoftReference Future CompletableFuture": {
            "get join": "fn<$0>"
        },
        "Consumer Predicate UnaryOperator": {"()": "fn<_, $0>"},
        "BiConsumer BiPredicate": {"()": "fn<_, $0, $1>"},
        "Comparator": {"()": "fn<_, $0, $0>"},
        "Function": {"() apply": "fn<$1, $0>"},
        "BiFunction": {"() apply": "fn<$2, $0, $1>"},
    }
)
