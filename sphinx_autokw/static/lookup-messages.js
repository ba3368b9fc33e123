/* Finds the line that makes a message. The twin of index/search/messages.py, which gives the reasons. */
(() => {
  "use strict";

  const search = window.autokwSearch;
  const MAX_KEYS = 40, MAX_MESSAGES = 5, MESSAGE_SCORE = 2000;
  const LOOKS_PASTED = /: |["(<[=]|(?<![A-Za-z0-9])['/0-9]/;
  const LOOKS_ASKED = /^(?:how|where|what|which|why|who|when) /i;

  async function messageHits(reader, text, isWanted) {
    const words = reader.messageWords(text);
    if (words.length < 2) return [];
    const codes = words.map((word) => reader.codeOf(word));
    const present = new Set([...codes, ...search.pairs(codes).map((pair) => pair.join(""))]);
    const keys = [...new Set(words)].sort((a, b) => b.length - a.length).slice(0, MAX_KEYS);
    const queryWords = new Set(codes).size;
    const found = [];
    for (const posting of new Set((await Promise.all(keys.map((key) => reader.postings("messages", key)))).flat())) {
      const file = reader.fileOf(posting), template = posting.slice(search.ID_LENGTH);
      const overlap = overlapOf(template, present);
      if (!isWanted(file) || !isMessage(overlap, text, queryWords, reader.rules.makesMessages.includes(file.kind))) continue;
      const fit = 4 * overlap.matched - Math.min(3 * overlap.missed, 2 * overlap.matched);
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

  function isMessage({ matched, missed, covered }, text, queryWords, makesMessages) {
    const isWhole = 4 * missed <= matched;
    const isMostOfQuery = covered >= 4 && 10 * covered >= 8 * queryWords;
    if (LOOKS_ASKED.test(text)) return isWhole && isMostOfQuery;
    if (LOOKS_PASTED.test(text)) return isMostOfQuery || (isWhole && (covered >= 3 || 8 * covered >= queryWords));
    if (!makesMessages) return isWhole && isMostOfQuery;
    if (covered === queryWords && !missed) return covered >= 3 || text !== text.toLowerCase();
    return isMostOfQuery || (isWhole && covered >= 3 && 2 * covered >= queryWords);
  }

  Object.assign(search, { messageHits });
})();
