/* Reads the shards, and cuts text into words. The twin of index/search/reader.py and text/stems.py. */
(() => {
  "use strict";

  const ID_LENGTH = 4;
  const SHARDS_AT_ONCE = 4;
  const ASCII = /^[\0-\x7f]*$/;
  const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
  const CHANGED = "The site has changed. Reload the page.";
  const DEFINITION = ["name", "kind", "line", "endLine", "parent", "size", "complexity", "nameWords", "nameStart", "isStub"];

  /** How many of the sorted items pass a test that the first ones pass. */
  function countWhile(items, passes) {
    let low = 0, high = items.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (passes(items[middle])) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** A map's value, which is made if it is missing. */
  function entry(map, key, make) {
    if (!map.has(key)) map.set(key, make(key));
    return map.get(key);
  }

  /** A key may be any word, such as "constructor". */
  const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
  const pairs = (items) => items.slice(1).map((second, at) => [items[at], second]);
  const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const matches = (pattern, text) => [...text.matchAll(new RegExp(pattern, "g"))];
  const has = (pattern, text) => new RegExp(pattern).test(text);
  const byScore = (a, b) => b.score - a.score || a.file.path.length - b.file.path.length || a.file.number - b.file.number;

  class Reader {
    constructor(index, load) {
      Object.assign(this, { index, load, rules: index.rules, files: new Map(), words: new Map(), read: new Map(), stems: new Map() });
      this.wordBreak = new RegExp(this.rules.WORD_BREAK, "g");
      this.stemRules = this.rules.STEM_RULES.map(([pattern, replacement]) => [new RegExp(pattern), replacement]);
      this.smallWords = new Set(this.rules.SMALL_WORDS);
      this.fileCount = 0;
      let path = "";
      for (const row of index.paths) {
        path = path.slice(0, parseInt(row.slice(7, 9), 36)) + row.slice(9);
        const id = row.slice(0, ID_LENGTH), kind = this.rules.FILE_KINDS[parseInt(row[4], 36)];
        this.files.set(id, { id, path, kind, weight: parseInt(row[5], 36), nameParts: parseInt(row[6], 36), number: this.files.size });
        this.fileCount += kind !== "folder";
      }
    }

    wordsOf(text) {
      const spaced = text.replace(this.wordBreak, " ");
      if (ASCII.test(text)) return spaced.toLowerCase().match(/[a-z0-9]+/g) ?? [];
      return (spaced.replace(ASTRAL, " ").match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.toLowerCase());
    }

    lettersOf(text) {
      return ASCII.test(text) ? text.toLowerCase().replace(/[^a-z0-9]+/g, "") : this.wordsOf(text).join("");
    }

    stemOf(word) {
      return entry(this.stems, word, () => this.stemRules.reduce((stem, rule) => stem.replace(...rule), word));
    }

    isSubject(word) {
      return word.length === 1 ? !ASCII.test(word) : !this.smallWords.has(word) && word.length <= this.rules.MAX_WORD;
    }

    /** The keys that start so, in order, each with its row. With `isWhole`, just that key. */
    async *rows(prefix, isWhole) {
      const shards = this.index.keyShards;
      const first = Math.max(countWhile(shards, ([key]) => key <= prefix) - 1, 0);
      const end = isWhole ? first + 1 : countWhile(shards, ([key]) => key <= prefix || key.startsWith(prefix));
      for (let at = first; at < end; at += SHARDS_AT_ONCE) {
        const some = shards.slice(at, Math.min(at + SHARDS_AT_ONCE, end));
        const rows = (await Promise.all(some.map(([, name]) => this.load(`keys-${name}`)))).flat();
        yield* rows.filter(([key]) => (isWhole ? key === prefix : key.startsWith(prefix)));
      }
    }

    async row(key) {
      return (await this.rows(key, true).next()).value?.[1];
    }

    /** Each a file and one of its postings. */
    split(row = []) {
      return row.flatMap((each) => each.slice(ID_LENGTH).split("\n").map((posting) => [this.fileOf(each), posting]));
    }

    async postings(key) {
      return this.split(await this.row(key));
    }

    fileOf(posting) {
      const file = this.files.get(posting.slice(0, ID_LENGTH));
      if (!file) throw new Error(CHANGED);
      return file;
    }

    /** Each file that has a word, how much of it, and how much its commits have. Then how many have it. */
    async word(stem) {
      const row = await this.row(this.rules.WORD + stem);
      return entry(this.words, stem, () => {
        const found = (row?.match(/.{6}/g) ?? []).map((each) => [this.fileOf(each), parseInt(each[4], 36), parseInt(each[5], 36)]);
        return { found, holders: found.filter(([, weight]) => weight).length };
      });
    }

    async slips(typed) {
      const { MIN_LETTERS, SPELLING, SPELLING_END } = this.rules;
      const keys = [typed.length - 1, typed.length, typed.length + 1].filter((length) => length >= MIN_LETTERS).flatMap((length) => [
        `${SPELLING}${typed.slice(0, Math.min(length >> 1, SPELLING_END))}<${length}`,
        `${SPELLING}${typed.slice(-Math.min((length - 1) >> 1, SPELLING_END))}>${length}`,
      ]);
      const known = (await Promise.all(keys.map((key) => this.row(key)))).flatMap((row) => row?.split(" ") ?? []);
      return [...new Set(known)].filter((letters) => isOneSlip(typed, letters)).sort();
    }

    named(name) {
      return [...this.files.values()].filter(({ path }) => path.endsWith(name) && nameOf(path) === name);
    }

    /** The fields of a file's `Searchable`. */
    async searchable(file) {
      const [rows, starts, owners, lines, heads, messages] = await this.part(file, 0);
      return entry(this.read, file, () => {
        const definitions = rows.map((row) => Object.fromEntries(DEFINITION.map((field, at) => [field, row[at]])));
        const owner = (line) => owners[countWhile(starts, (start) => start <= line) - 1];
        return { definitions, owner, lines, heads, messages };
      });
    }

    async atLine(file, match, score, line) {
      const [whole, ...definitions] = (await this.searchable(file)).definitions;
      const { kind = "file", name = nameOf(file.path) } = definitions.findLast((each) => each.line <= line && line <= each.endLine) ?? {};
      return { file, match, score, kind, name, line: line <= whole.endLine ? line : 0 };
    }

    async part(file, part) {
      const found = (await this.load(`files-${(parseInt(file.id, 36) + part) % this.index.fileShards}`))[file.id + part];
      if (!found) throw new Error(CHANGED);
      return found;
    }
  }

  function isOneSlip(typed, name) {
    if (typed === name) return false;
    let at = 0;
    while (typed[at] === name[at]) at++;
    [typed, name] = [typed.slice(at), name.slice(at)];
    const swapped = typed.slice(1, 2) + typed.slice(0, 1) + typed.slice(2);
    return typed.slice(1) === name.slice(1) || typed === name.slice(1) || typed.slice(1) === name || swapped === name;
  }

  Object.assign(window.autokwSearch, { ASTRAL, CHANGED, Reader, byScore, entry, has, isOneSlip, matches, nameOf, own, pairs, sum });
})();
