"""How the words of a question differ from those of code. The browser reads both tables from the index."""

from functools import cache

from ...text.stems import stem_of

#: Words and their usual short forms.
_SHORT_FORMS = """
address addr, allocate alloc, application app, argument arg, asynchronous async, attribute attr,
authentication authorization auth, boolean bool, buffer buf, calculate calc, certificate cert,
character char, command cmd, compare comparison cmp, configuration config conf cfg, connection conn,
context ctx, database db, declaration decl, dependency dep, destination dest dst, dictionary dict,
directory folder dir, document doc, duplicate dup dupe, element elem, environment env, error err,
evaluate eval, exception exc, execute exec, expression expr, extension ext, format fmt, function func fn,
generate gen, hexadecimal hex, identifier ident id, image img, information info, initialize init,
integer int, iterator iter, javascript js, length len, library lib, maximum max, memory mem, message msg,
minimum min, number num, object obj, option opt, package pkg, parameter param, password passwd,
pointer ptr, postgresql postgres, position pos, previous prev, reference ref, regex regexp, repository repo,
request req, response resp, sequence seq, source src, specification spec, statement stmt,
statistics stats, string str, synchronous sync, temporary temp tmp, transaction txn, utility helper util,
variable var, vector vec
"""
#: Forms of one word that no rule of `stem_of` joins.
_IRREGULAR_FORMS = """
bind bound, break broken, build built, catch caught, child children, choose chosen, convert conversion,
describe description, draw drawn, expire expiry, find found, freeze frozen, hide hidden, hold held,
index indices, keep kept, matrix matrices, resolve resolution, send sent, show shown, store storage,
subscribe subscription, throw thrown, vertex vertices, write written
"""
#: Words that often mean the same.
_SYNONYMS = """
delete remove drop, create make build construct, check validate verify, error exception, raise throw,
store save persist, load read, start launch, stop close shutdown terminate, choose select pick,
find search lookup, compute calculate, run execute invoke, settings configuration config options,
limit max, convert cast, encode serialize, decode deserialize, fetch download, walk traverse visit,
print output display, merge combine, wait sleep delay, copy clone, sort order, skip ignore
"""
#: They frame a question, and seldom are its subject.
_WEAK_WORDS = """
define implement handle happen come get go work use done live located code support provide contain
responsible logic way specific related various
"""
#: What a stand-in counts, in tenths.
_SHARES = {_SYNONYMS: 6, _SHORT_FORMS: 7, _IRREGULAR_FORMS: 10}


@cache
def related_stems() -> dict[str, dict[str, int]]:
    """By stem: those that may stand for it, and what each counts, in tenths."""
    related: dict[str, dict[str, int]] = {}
    for groups, share in _SHARES.items():
        for group in groups.split(","):
            stems = [stem_of(word) for word in group.split()]
            for stem in stems:
                related.setdefault(stem, {}).update({other: share for other in stems if other != stem})
    return related


@cache
def weak_stems() -> list[str]:
    return [stem_of(word) for word in _WEAK_WORDS.split()]
