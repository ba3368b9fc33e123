/* Reads the shards, and cuts text into words. The twin of index/search/reader.py and text/stems.py. */
(() => {
  "use strict";

  const ID_LENGTH = 4;
  const KEY_LENGTH = 32;
  const WORD_POSTING = /.{5}/g;
  const MAX_WORD = 40;
  const ASCII = /^[\0-\x7f]*$/;
  const PRINTABLE = /^[ -~]*$/;
  const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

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

  class Reader {
    constructor(index, load) {
      this.rules = index;
      this.load = load;
      this.wordBreak = new RegExp(index.wordBreak, "g");
      this.stemRules = index.stemRules.map(([pattern, replacement]) => [new RegExp(pattern), replacement]);
      this.smallWords = new Set(index.smallWords);
      this.files = new Map();
      let path = "";
      for (const row of index.paths) {
        path = path.slice(0, parseInt(row.slice(7, 9), 36)) + row.slice(9);
        const id = row.slice(0, ID_LENGTH);
        const kind = index.fileKinds[parseInt(row[4], 36)];
        const [weight, entryParts] = [parseInt(row[5], 36), parseInt(row[6], 36)];
        this.files.set(id, { id, path, kind, weight, entryParts, letters: null, words: null });
      }
    }

    /** Gives each file the letters of its path. One replacement in all of them is several times quicker. */
    spellPaths() {
      if (this.isSpelled) return;
      this.isSpelled = true;
      const plain = [];
      for (const file of this.files.values()) {
        if (PRINTABLE.test(file.path)) plain.push(file);
        else file.letters = this.lettersOf(file.path);
      }
      const letters = plain.map((file) => file.path).join("\n").toLowerCase().replace(/[^a-z0-9\n]+/g, "").split("\n");
      plain.forEach((file, at) => (file.letters = letters[at]));
    }

    wordsOf(text) {
      const spaced = text.replace(this.wordBreak, " ");
      if (ASCII.test(text)) return spaced.toLowerCase().match(/[a-z0-9]+/g) ?? [];
      return (spaced.replace(ASTRAL, " ").match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.toLowerCase());
    }

    lettersOf(text) {
      if (ASCII.test(text)) return text.toLowerCase().replace(/[^a-z0-9]+/g, "");
      return this.wordsOf(text).join("");
    }

    stemOf(word) {
      return this.stemRules.reduce((stem, [pattern, replacement]) => stem.replace(pattern, replacement), word);
    }

    isSubject(word) {
      if (word.length === 1) return !ASCII.test(word);
      return !this.smallWords.has(word) && word.length <= MAX_WORD;
    }

    messageWords(text) {
      return text.toLowerCase().replace(ASTRAL, " ").replace(/[0-9]/g, " ").match(/[\p{L}\p{N}]+/gu) ?? [];
    }

    codeOf(word) {
      let number = 0;
      for (const letter of word) number = (number * 131 + letter.codePointAt(0)) % 1000003;
      return (number % 36 ** 2).toString(36).padStart(2, "0");
    }

    rarity(holders) {
      return this.rules.rarities[holders ? (holders * holders).toString(2).length : 0];
    }

    /** The file of a posting. */
    fileOf(posting) {
      const file = this.files.get(posting.slice(0, ID_LENGTH));
      if (!file) throw new Error("The site has changed. Reload the page.");
      return file;
    }

    /** Of a table that has one row for a key. */
    async postings(table, key) {
      const at = countWhile(this.rules.ranges[table], ([first]) => first <= key) - 1;
      if (at < 0) return [];
      const row = (await this.rows(table, at)).find(([found]) => found === key);
      if (typeof row?.[1] === "string") row[1] = row[1].match(WORD_POSTING);
      return row?.[1] ?? [];
    }

    /** The postings of the keys that start so, and whether the budget of bytes sufficed for all. */
    async names(prefixes, wholeKeys, budget) {
      const ranges = this.rules.ranges.names;
      const keys = prefixes.map((prefix) => prefix.slice(0, KEY_LENGTH));
      const bounds = keys.map((key) => [key, wholeKeys ? key : `${key}\uffff`]);
      const wanted = bounds.map(([low, high]) => {
        const start = Math.max(countWhile(ranges, ([first]) => first < low) - 1, 0);
        return Array.from({ length: countWhile(ranges, ([first]) => first <= high) - start }, (_, at) => start + at);
      });
      wanted.sort((a, b) => a.length - b.length);
      const order = [...new Set([...wanted.flatMap((some) => some.slice(0, 2)), ...wanted.flat()])];
      const afforded = order.filter((at) => (budget -= ranges[at][2]) >= 0);
      const found = new Set();
      for (const rows of await Promise.all(afforded.map((at) => this.rows("names", at)))) {
        for (const [key, postings] of rows) {
          if (bounds.some(([low, high]) => low <= key && key <= high)) postings.forEach((each) => found.add(each));
        }
      }
      return { postings: [...found], complete: afforded.length === order.length };
    }

    /** The first line of each passage, the lines that name a definition, and each word's lines. */
    async located(file) {
      const [starts, named, lines] = await this.certainPart(file, 0);
      return { starts, named, linesOf: (word) => (Object.hasOwn(lines, word) ? lines[word] : []) };
    }

    entries(file, entry) {
      return this.certainPart(file, 1 + ([...entry].length % file.entryParts));
    }

    /** The part that holds a line, or nothing past the file's end. */
    lines(file, line) {
      return this.part(file, 1 + file.entryParts + Math.floor((line - 1) / this.rules.linesPerPart));
    }

    rows(table, at) {
      return this.load(`${table}-${this.rules.ranges[table][at][1]}`);
    }

    async part(file, part) {
      return (await this.load(`files-${(parseInt(file.id, 36) + part) % this.rules.detailShards}`))[file.id + part];
    }

    async certainPart(file, part) {
      const found = await this.part(file, part);
      if (!found) throw new Error("The site has changed. Reload the page.");
      return found;
    }
  }

  /** A hit whose details are not loaded yet. */
  const candidate = (file, match, score, { kind = "", entry = "", line = 0, exact = false }) =>
    ({ file, match, score, kind, entry, line, exact });
  const pairs = (items) => items.slice(1).map((second, at) => [items[at], second]);
  const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

  /** The short name of an entry, and what encloses it. */
  const termAndContext = (entry) => entry.slice(1).split("\t");

  Object.assign(window.autokwSearch, { ID_LENGTH, Reader, candidate, countWhile, nameOf, pairs, termAndContext });
})();
