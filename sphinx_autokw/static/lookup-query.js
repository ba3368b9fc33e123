/* Reads a query for what it is. The twin of index/search/query.py, which gives the reasons. */
(() => {
  "use strict";

  const search = window.autokwSearch;

  class Query {
    constructor(reader, typed) {
      const { rules } = (this.reader = reader);
      if (typed.length > rules.MAX_QUERY) typed = `${typed.slice(0, rules.MAX_QUERY - rules.MAX_END)}\n${typed.slice(-rules.MAX_END)}`;
      const lines = typed.replaceAll(rules.LINE_BREAK, "\n").split("\n").map((line) => line.trim().replace(/\s+/g, " "));
      this.whole = lines.filter(Boolean).join("\n");
      this.text = this.whole.slice(-rules.MAX_END).replaceAll("\n", " ");
      const { length } = this.whole.split(/\s/);
      this.isLong = length > rules.SHORT_QUERY;
      const isProse = this.isLong && !search.has(rules.TRACEBACK, this.whole);
      this.isReport = isProse && (this.whole.includes("\n") || length > rules.ONE_LINE_QUERY);
      const prose = this.whole.replace(new RegExp(rules.ADDRESS, "g"), " ");
      this.title = this.isLong ? prose.split("\n")[0].slice(0, rules.MAX_TITLE) : prose;
      this.body = prose.slice(this.title.length);
      this.priors = { ...rules.PRIORS };
      let sentence = reader.wordsOf(this.title).join(" ");
      for (const [kind, pattern] of Object.entries(rules.ASKS_FOR)) {
        const rest = sentence.replace(new RegExp(pattern, "g"), "");
        const hasSubject = rest.split(" ").some((word) => word && reader.isSubject(word));
        if (!this.isLong && rest !== sentence && hasSubject) [this.priors[kind], sentence] = [rules.ASKED_PRIOR, rest];
      }
      this.titleWords = sentence.split(" ").filter(Boolean);
      this.mended = new Map();
    }

    async terms() {
      const { reader } = this, { rules, fileCount } = reader;
      const terms = await Promise.all([...this.wordings()].map(async ([stem, { weight, shares, word }]) => {
        const read = async (each) => ({ stem: each[0], share: each[1], ...(await reader.word(each[0])) });
        const all = await Promise.all(shares.map(read)), least = all[0].holders;
        if (word && !least) all.push(...(await Promise.all((await this.guess(word)).map(read))));
        const wordings = all.filter(({ holders }) => holders);
        for (const each of wordings) {
          const holders = Math.max(each.holders, least);
          each.worth = weight * each.share * Math.log(1 + (fileCount - holders + 0.5) / (holders + 0.5)) ** rules.RARITY_POWER;
        }
        return { stem, wordings: wordings.sort((a, b) => a.worth - b.worth), isInTitle: weight >= rules.TITLE_WEIGHT };
      }));
      const known = terms.filter(({ wordings }) => wordings.length);
      const length = Math.hypot(...known.map(({ wordings }) => wordings.at(-1).worth));
      for (const each of known.flatMap(({ wordings }) => wordings)) each.worth /= length;
      return known;
    }

    names() {
      const { rules } = this.reader, found = new Map();
      for (const [text, weight] of [[this.title, 1], [this.body.replace(new RegExp(rules.FRAMES[0], "g"), " "), 0.5]]) {
        for (const [written] of search.matches(rules.DOTTED_NAME, text)) {
          if (!search.has(rules.LOOKS_LIKE_CODE, written) && !(/^[A-Z]/.test(written) && search.has(`[a-z,] ${written}`, text))) continue;
          for (const [before, name] of search.pairs(["", ...written.match(/\w+/g)])) {
            search.entry(found, `${before} ${name}`, () => ({ before, name, weight }));
          }
        }
      }
      return [...found.values()].sort((a, b) => b.weight - a.weight || b.name.length - a.name.length).slice(0, rules.MAX_SPELLED);
    }

    /** By stem: what it counts, the share of each stem that says it, and the word if it may be guessed at. */
    wordings() {
      const { reader } = this, { rules } = reader, isSubject = (word) => reader.isSubject(word);
      const title = new Map(this.titleWords.filter(isSubject).map((word) => [reader.stemOf(word), word]));
      const counts = new Map([...title.keys()].map((stem) => [stem, 0]));
      for (const word of reader.wordsOf(this.body).filter(isSubject)) {
        counts.set(reader.stemOf(word), (counts.get(reader.stemOf(word)) ?? 0) + 1);
      }
      const promise = (stem) => Math.min(stem.length, 8) * Math.min(counts.get(stem), 4);
      const stems = [...counts.keys()].sort((a, b) => title.has(b) - title.has(a) || promise(b) - promise(a));
      const found = new Map();
      for (const stem of stems.slice(0, rules.MAX_TERMS)) {
        const related = Object.entries((title.has(stem) && search.own(rules.RELATED_STEMS, stem)) || {});
        const shares = [[stem, 1], ...related.filter(([other]) => !counts.has(other))];
        const weight = Math.log(1 + counts.get(stem)) + (title.has(stem) ? rules.TITLE_WEIGHT : 0);
        found.set(stem, { weight, shares, word: !related.length && !this.isLong && title.get(stem) });
      }
      for (const [first, second] of search.pairs(this.titleWords)) {
        if (!isSubject(first) || found.size >= rules.MAX_TERMS) continue;
        search.entry(found, reader.stemOf(first + second), (joined) => ({ weight: rules.TITLE_WEIGHT, shares: [[joined, rules.JOINED_SHARE]] }));
      }
      return found;
    }

    async guess(word) {
      const { reader } = this, { rules } = reader;
      let options = [];
      if (word.length > 2 && this.text.toLowerCase().endsWith(word)) {
        for await (const [key] of reader.rows(rules.WORD + word)) options.push({ stem: key.slice(1) });
      }
      if (!options.length && word.length >= rules.MIN_WORD_LETTERS) {
        let slips = await reader.slips(word);
        if (!slips.length) slips = await reader.slips(reader.stemOf(word));
        options = slips.map((meant) => ({ stem: reader.stemOf(meant), meant }));
      }
      await Promise.all(options.map(async (each) => (each.holders = (await reader.word(each.stem)).holders)));
      const [best] = options.sort((a, b) => b.holders - a.holders);
      if (!best?.holders) return [];
      if (best.meant) this.mended.set(word, best.meant);
      return [[best.stem, rules.GUESS_SHARE]];
    }
  }

  Object.assign(search, { Query });
})();
