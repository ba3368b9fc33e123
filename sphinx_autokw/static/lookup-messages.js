/* Finds the line that makes a message. The twin of index/search/messages.py, which gives the reasons. */
(() => {
  "use strict";

  const search = window.autokwSearch;

  const wordsOf = (text) => text.toLowerCase().replace(search.ASTRAL, " ").replace(/[0-9]/g, " ").match(/[\p{L}\p{N}]+/gu) ?? [];

  function codeOf(word) {
    const number = [...word].reduce((hash, letter) => (hash * 131 + letter.codePointAt(0)) % 1000003, 0);
    return (number % 36 ** 2).toString(36).padStart(2, "0");
  }

  async function messageHits(reader, text, isWanted) {
    const { rules } = reader, words = wordsOf(text), present = codesIn(text), queryWords = new Set(words.map(codeOf)).size;
    const keys = [...new Set(words)].sort((a, b) => b.length - a.length).slice(0, rules.MAX_MESSAGE_KEYS);
    const postings = (await Promise.all(keys.map((key) => reader.postings(rules.MESSAGE + key)))).flat();
    const found = new Map();
    for (const [file, template] of postings) {
      const overlap = overlapOf(template, present);
      if (overlap.matched < 2 || !isWanted(file) || !isMessage(rules, overlap, text, queryWords, file)) continue;
      const fit = 4 * overlap.matched - Math.min(3 * overlap.missed, 2 * overlap.matched);
      found.set(file.id + template, { file, template, score: fit * rules.MESSAGE_PRIORS[file.kind] + file.weight / 4 });
    }
    const best = [...found.values()].sort(search.byScore).slice(0, rules.MAX_MESSAGES);
    const hits = await Promise.all(best.filter(({ score }) => 2 * score > best[0].score).map(async ({ file, template, score }) => {
      const [lines] = (await reader.searchable(file)).messages[template];
      return Promise.all(lines.map((line) => reader.atLine(file, "message", score, line)));
    }));
    return hits.flat().slice(0, rules.MAX_MESSAGES);
  }

  function codesIn(text) {
    const codes = wordsOf(text).map(codeOf);
    return new Set([...codes, ...search.pairs(codes).map((pair) => pair.join(""))]);
  }

  function isQuoted(template, present) {
    const { matched, missed, covered } = overlapOf(template, present);
    return 4 * missed <= matched && covered >= 4;
  }

  function overlapOf(template, present) {
    const matched = [];
    let missed = 0;
    for (const run of template.split("-")) {
      for (let at = 0; at < run.length; at += 2) {
        const afterLast = at > 0 && present.has(run.slice(at - 2, at + 2));
        const beforeNext = present.has(run.slice(at, at + 4)) && (at + 2 < run.length || at === 0);
        if (afterLast || beforeNext) matched.push(run.slice(at, at + 2));
        else missed++;
      }
    }
    return { matched: matched.length, missed, covered: new Set(matched).size };
  }

  function isMessage(rules, { matched, missed, covered }, text, queryWords, file) {
    const isWhole = 4 * missed <= matched;
    const isMostOfQuery = covered >= 4 && 10 * covered >= 8 * queryWords;
    if (search.has(rules.LOOKS_ASKED, text)) return isWhole && isMostOfQuery;
    if (search.has(rules.LOOKS_PASTED, text)) return isMostOfQuery || (isWhole && (covered >= 3 || 8 * covered >= queryWords));
    if (!rules.MAKES_MESSAGES.includes(file.kind)) return isWhole && isMostOfQuery;
    if (covered === queryWords && !missed) return covered >= 3 || text !== text.toLowerCase();
    return isMostOfQuery || (isWhole && covered >= 3 && 2 * covered >= queryWords);
  }

  Object.assign(search, { codesIn, isQuoted, messageHits });
})();
