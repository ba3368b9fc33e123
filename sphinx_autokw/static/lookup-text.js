/* Finds files by their words, and lines by their messages. The twin of index/search/text.py. */
(() => {
  "use strict";

  const search = window.autokwSearch;
  const MAX_STEMS = 12, MAX_MESSAGE_KEYS = 20, MAX_MESSAGES = 5, MESSAGE_SCORE = 2000;
  const LOOKS_PASTED = /[:"`(<[=/0-9]|(?<![A-Za-z])'/;

  const pairs = (items) => items.slice(1).map((second, at) => [items[at], second]);
  const add = (sums, key, amount) => sums.set(key, (sums.get(key) ?? 0) + amount);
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
      this.stems = [...new Set(words.filter(isSubject).map((word) => reader.stemOf(word)))].slice(0, MAX_STEMS);
      const joined = pairs(words).filter(([first]) => isSubject(first)).map(([first, second]) => reader.stemOf(first + second));
      this.joined = [...new Set(joined)].filter((stem) => !this.stems.includes(stem)).slice(0, MAX_STEMS);
    }

    async scores() {
      const { reader } = this;
      const scores = new Map();
      const addField = async (stem, [field, weight]) => {
        const postings = await reader.postings("words", stem + field);
        let factor = weight * reader.rarity(postings.length);
        if (this.joined.includes(stem)) factor >>= 1;
        for (const posting of postings) {
          add(scores, posting.slice(0, search.ID_LENGTH), factor * parseInt(posting[search.ID_LENGTH], 36));
        }
      };
      const fields = Object.entries(reader.rules.fieldWeights);
      await Promise.all([...this.stems, ...this.joined].flatMap((stem) => fields.map((field) => addField(stem, field))));
      return scores;
    }

    async bestPassage(file) {
      const { reader } = this;
      const { starts, named, linesOf } = await reader.located(file);
      const naming = new Set(named);
      const passageOf = (line) => search.countWhile(starts, (start) => start <= line);
      const passages = new Map(), lines = new Map();
      for (const stem of this.stems) {
        const rarity = reader.rarity((await reader.postings("words", stem)).length);
        const strengths = new Map();
        for (const line of linesOf(stem)) {
          const passage = passageOf(line);
          let strength = naming.has(line) ? 4 : 2;
          add(lines, line, rarity * (strength + 4));
          if (strengths.has(passage)) strength = strengths.get(passage) + 1;
          strengths.set(passage, Math.min(strength, 5));
        }
        for (const [passage, strength] of strengths) add(passages, passage, rarity * (strength + 2));
      }
      if (!passages.size) return { gain: 0, line: 0 };
      const [passage, score] = best([...passages]);
      const [line] = best([...lines].filter(([each]) => passageOf(each) === passage));
      return { gain: reader.rules.passageWeight * score, line };
    }
  }

  async function messageHits(reader, text, isWanted) {
    const words = reader.messageWords(text);
    if (words.length < 2) return [];
    const codes = words.map((word) => reader.codeOf(word));
    const present = new Set([...codes, ...pairs(codes).map((pair) => pair.join(""))]);
    const keys = [...new Set(words)].sort((a, b) => b.length - a.length).slice(0, MAX_MESSAGE_KEYS);
    const looksPasted = LOOKS_PASTED.test(text);
    const found = [];
    for (const posting of new Set((await Promise.all(keys.map((key) => reader.postings("messages", key)))).flat())) {
      const file = reader.fileOf(posting), template = posting.slice(search.ID_LENGTH);
      const { matched, missed } = compare(template, present);
      if (!isWanted(file) || !isMessage(matched, missed, words.length, looksPasted)) continue;
      const fit = 4 * matched - Math.min(3 * missed, 2 * matched);
      found.push({ file, template, score: fit * (reader.rules.priors[file.kind] + 4) + (file.weight >> 2) });
    }
    found.sort((a, b) => b.score - a.score || a.file.path.length - b.file.path.length);
    const leading = found.slice(0, MAX_MESSAGES).filter(({ score }) => 2 * score > found[0].score);
    const hits = await Promise.all(leading.map(async ({ file, template, score }) => {
      const lines = (await reader.located(file)).linesOf(`"${template}`);
      return lines.map((line) => search.candidate(file, "message", MESSAGE_SCORE + score, { line }));
    }));
    return hits.flat().slice(0, MAX_MESSAGES);
  }

  function compare(template, present) {
    let matched = 0, missed = 0;
    for (const run of template.split("-")) {
      for (let at = 0; at < run.length; at += 2) {
        const afterLast = at > 0 && present.has(run.slice(at - 2, at + 2));
        const beforeNext = present.has(run.slice(at, at + 4)) && (at + 2 < run.length || at === 0);
        if (afterLast || beforeNext) matched++;
        else missed++;
      }
    }
    return { matched, missed };
  }

  function isMessage(matched, missed, queryWords, looksPasted) {
    if (matched >= 4 && 10 * matched >= 8 * queryWords) return true;
    if (4 * missed > matched) return false;
    if (looksPasted) return matched >= 3 || 8 * matched >= queryWords;
    return matched >= 3 && 2 * matched >= queryWords;
  }

  Object.assign(search, { TextQuery, messageHits });
})();
