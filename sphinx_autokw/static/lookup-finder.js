/* One order for all that a query finds. The twin of index/search/finder.py and queries/find.py. */
(() => {
  "use strict";

  const search = window.autokwSearch;

  /** The next few of a generator, which stays open. */
  async function* some(generator, count) {
    for (let next; count-- > 0 && !(next = await generator.next()).done;) yield next.value;
  }

  function filesInside(reader, folder) {
    folder = folder.trim().replaceAll("\\", "/").replace(/^\.\//, "").replace(/^\/+|\/+$/g, "");
    if (["", "."].includes(folder)) return null;
    const having = (part) => [...reader.files.values()].filter(({ path }) => `//${path}`.includes(part));
    return new Set([`//${folder}/`, `/${folder}/`, folder].map(having).find(({ length }) => length));
  }

  class Finder {
    constructor(reader, text, kind, folder) {
      Object.assign(this, { reader, query: new search.Query(reader, text), kind: kind === "concept" ? "file" : kind });
      const inside = filesInside(reader, folder);
      this.isInside = (file) => !inside || inside.has(file);
      this.isWanted = (hit) => ["", hit.kind].includes(this.kind) && this.isInside(hit.file);
    }

    /** The first hits, with their text and address, and whether there are more. */
    async first(count) {
      const seen = new Set(), hits = [];
      for await (const hit of this.reader.lettersOf(this.query.text) ? this.all() : []) {
        const key = `${hit.file.id}${hit.kind} ${hit.name}`;
        if ((seen.has(key) && hit.match !== "message") || !this.isWanted(hit)) continue;
        seen.add(key);
        if (hits.push(hit) > count) break;
      }
      return { hits: await Promise.all(hits.slice(0, count).map((hit) => this.described(hit))), hasMore: hits.length > count };
    }

    async *all() {
      const { reader, isWanted, query: { text, isReport } } = this, { rules } = reader, texts = this.textHits();
      if (isReport) return yield* texts;
      const places = await search.placeHits(reader, text), sorted = (hits) => hits.sort(search.byScore);
      if (text.includes(" ")) {
        // All three load at once.
        const [exact, messages, first] = await Promise.all([
          search.exactHits(reader, text, isWanted), search.messageHits(reader, text, this.isInside), texts.next(),
        ]);
        yield* sorted(places.concat(exact.filter((hit) => this.leads(hit))));
        yield* messages;
        if (first.value) yield first.value;
        yield* some(texts, rules.TEXT_BEFORE_NAMES - 1);
        if (reader.wordsOf(text).length <= rules.MAX_NAME_WORDS) yield* sorted(await search.hitsByWords(reader, text, isWanted));
      } else if (places.some(({ match, kind }) => match === "place" && (kind !== "folder" || text.includes("/")))) {
        return yield* sorted(places.concat(await search.exactHits(reader, text, isWanted)));
      } else {
        const names = sorted(places.concat(await search.nameHits(reader, text, isWanted)));
        yield* names.filter(({ kind }) => kind !== rules.MENTION);
        yield* some(texts, rules.TEXT_BEFORE_MENTIONS);
        yield* names;
      }
      yield* texts;
    }

    async *textHits() {
      const { reader, kind } = this;
      if (kind && !reader.rules.TEXT_KINDS.includes(kind)) return;
      const holders = kind && new Set((await reader.postings(reader.rules.KIND + kind)).map(([file]) => file));
      yield* new search.Ranking(reader, this.query).hits((file) => this.isInside(file) && (!kind || holders.has(file)), kind);
    }

    leads({ file, kind, name }) {
      const { text } = this.query;
      return (name.endsWith(text) && text !== text.toLowerCase()) || (file.kind === "library" && this.reader.rules.LEADING_KINDS.includes(kind));
    }

    /** With its address, and its summary or else its line. */
    async described({ file, match, kind, name, line }) {
      const { reader } = this, { LINES_PER_PART } = reader.rules, hit = { path: file.path, match, kind, name, anchor: `L${line}` };
      if (!line) {
        const key = `${kind} ${name}`, [url, about, names] = await reader.part(file, 1 + ([...key].length % file.nameParts));
        if (kind === "folder" || kind === "file") return { ...hit, url, text: about, anchor: "" };
        if (!names[key]) throw new Error(search.CHANGED);
        const [first, text, anchor] = names[key];
        [line, hit.anchor] = [first, anchor || `def-${name}`];
        if (text) return { ...hit, url, text };
      }
      const [url, lines] = await reader.part(file, 1 + file.nameParts + Math.floor((line - 1) / LINES_PER_PART));
      return { ...hit, url, line, text: lines[(line - 1) % LINES_PER_PART] ?? "", isCode: true };
    }
  }

  Object.assign(search, { Finder });
})();
