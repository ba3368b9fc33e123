/* Finds files by their words. The twin of index/search/text.py, which gives the reasons. */
(() => {
  "use strict";

  const search = window.autokwSearch;
  const MAX_STEMS = 12;
  const JOINED_SHARE = 4, WEAK_SHARE = 3, NAMING_LINE = 13;

  const add = (sums, key, amount) => sums.set(key, (sums.get(key) ?? 0) + amount);
  const raise = (highest, key, amount) => highest.set(key, Math.max(highest.get(key) ?? 0, amount));
  /** The key with the highest value. Of several, the lowest key. */
  const best = (entries) => entries.reduce((a, b) => (b[1] > a[1] || (b[1] === a[1] && b[0] < a[0]) ? b : a));

  class TextQuery {
    constructor(reader, text) {
      this.reader = reader;
      this.priors = { ...reader.rules.priors };
      const split = (sentence) => sentence.split(" ").filter(Boolean);
      const isSubject = (word) => reader.isSubject(word);
      let sentence = reader.wordsOf(text).join(" ");
      for (const [kind, pattern] of Object.entries(reader.rules.asksFor)) {
        const rest = sentence.replace(new RegExp(pattern, "g"), "");
        if (rest !== sentence && split(rest).some(isSubject)) [this.priors[kind], sentence] = [reader.rules.askedPrior, rest];
      }
      const words = split(sentence);
      const stems = [...new Set(words.filter(isSubject).map((word) => reader.stemOf(word)))].slice(0, MAX_STEMS);
      const pairs = search.pairs(words).filter(([first]) => isSubject(first)).map((pair) => asOneWord(reader, pair));
      const joined = [...new Map(pairs)].filter(([stem]) => !stems.includes(stem)).slice(0, MAX_STEMS);
      this.terms = [...stems.map((stem) => wordingsOf(reader.rules, stem, stems)), ...joined.map((wording) => [wording])];
    }

    async scores() {
      const scores = new Map();
      const addField = async (wordings, [field, weight]) => {
        const highest = new Map();
        for (const { worth, postings } of await this.worths(wordings, field)) {
          for (const posting of postings) {
            raise(highest, posting.slice(0, search.ID_LENGTH), worth * parseInt(posting[search.ID_LENGTH], 36));
          }
        }
        for (const [id, gain] of highest) add(scores, id, weight * gain);
      };
      const fields = Object.entries(this.reader.rules.fieldWeights);
      await Promise.all(this.terms.flatMap((wordings) => fields.map((field) => addField(wordings, field))));
      return scores;
    }

    async bestPassage(file) {
      const { starts, named, linesOf } = await this.reader.located(file);
      const naming = new Set(named);
      const passageOf = (line) => search.countWhile(starts, (start) => start <= line);
      const passages = new Map(), lines = new Map();
      for (const wordings of this.terms) {
        const inPassages = new Map(), inLines = new Map();
        for (const { stem, worth } of await this.worths(wordings, "")) {
          for (const [passage, strength] of strengths(linesOf(stem), passageOf, naming)) raise(inPassages, passage, worth * strength);
          for (const line of linesOf(stem)) raise(inLines, line, worth);
        }
        for (const [passage, gain] of inPassages) add(passages, passage, gain);
        for (const [line, gain] of inLines) add(lines, line, gain);
      }
      if (!passages.size) return { gain: 0, line: 0 };
      for (const [line, gain] of lines) {
        if (naming.has(line)) lines.set(line, Math.floor((gain * NAMING_LINE) / 10));
      }
      const [passage, score] = best([...passages]);
      const [line] = best([...lines].filter(([each]) => passageOf(each) === passage));
      const { passageWeight, lineWeight } = this.reader.rules;
      return { gain: passageWeight * score + lineWeight * Math.max(...lines.values()), line };
    }

    async worths(wordings, field) {
      const found = await Promise.all(wordings.map(([stem]) => this.reader.postings("words", stem + field)));
      return wordings.map(([stem, share], at) => (
        { stem, postings: found[at], worth: share * this.reader.rarity(Math.max(found[at].length, found[0].length)) }));
    }
  }

  /** Each stem that may stand for a word, with its share. */
  function wordingsOf({ weakStems, relatedStems }, stem, asked) {
    if (weakStems.includes(stem)) return [[stem, WEAK_SHARE]];
    if (!Object.hasOwn(relatedStems, stem)) return [[stem, 10]];
    return [[stem, 10], ...Object.entries(relatedStems[stem]).filter(([other]) => !asked.includes(other))];
  }

  function asOneWord(reader, pair) {
    const known = reader.rules.relatedStems[pair.map((word) => reader.stemOf(word)).join(" ")];
    return known ? Object.entries(known)[0] : [reader.stemOf(pair.join("")), JOINED_SHARE];
  }

  function strengths(lines, passageOf, naming) {
    const found = new Map();
    for (const line of lines) {
      const passage = passageOf(line);
      if (found.has(passage)) found.set(passage, Math.min(found.get(passage) + 1, 7));
      else found.set(passage, naming.has(line) ? 6 : 4);
    }
    return found;
  }

  Object.assign(search, { TextQuery });
})();
