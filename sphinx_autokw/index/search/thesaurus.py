"""How the words of a question differ from those of code. The browser gets the table with the data."""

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
variable var, vector vec, acknowledge ack, administrator admin, automatic auto, binary bin,
callback cb, column col, coroutine coro, current cur, delete del, descriptor fd, development dev,
index idx, internationalization i18n, language lang, localization l10n, millisecond ms, namespace ns,
navigation nav, operation op, process proc, production prod, protocol proto, receive recv,
representation repr, separator sep, socket sock, standard std, timezone tz, traceback tb, value val
"""
#: Words that often mean the same.
_SYNONYMS = """
delete remove drop, create make build construct, check validate verify, error exception, raise throw,
store save persist, load read, start launch, stop close shutdown terminate, choose select pick,
find search lookup, compute calculate, run execute invoke, settings configuration config options,
limit max, convert cast, encode serialize, decode deserialize, fetch download, walk traverse visit,
print output display, merge combine, wait sleep delay, copy clone, sort order, skip ignore,
show display render, draw render, ask prompt, remember cache, reuse cache pool, guess detect infer sniff,
shorten truncate, twice duplicate, change modify update, replace substitute, allow permit,
deny reject refuse forbid, abort cancel interrupt, pause suspend, resume continue, begin start,
finish complete end, fail error, crash exception, hide mask redact, ssl tls, compress gzip zlib,
encrypt cipher, hash digest checksum, secret password credential, login authenticate, url uri link,
parallel concurrent, lock mutex, job task, plugin extension, hook callback, notify signal emit,
listen bind, watch monitor observe, old stale expired, outdated deprecated legacy, slow throttle,
big large size, split chunk, join concatenate, escape quote sanitize, translate locale gettext,
color colour, terminal console tty, periodic interval, repeat retry, count number, clear reset purge
"""
#: What a stand-in counts.
_SHARES = {_SYNONYMS: 0.6, _SHORT_FORMS: 0.7}


@cache
def related_stems() -> dict[str, dict[str, float]]:
    """By stem: those that may stand for it, and what each counts."""
    related: dict[str, dict[str, float]] = {}
    for groups, share in _SHARES.items():
        for group in groups.split(","):
            stems = [stem_of(word) for word in group.split()]
            for stem in stems:
                related.setdefault(stem, {}).update({other: share for other in stems if other != stem})
    return related
