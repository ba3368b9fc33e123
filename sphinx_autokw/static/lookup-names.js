/* Finds things by name. The twin of index/search/names.py and spelling.py, which give the reasons. */
(() => {
  "use strict";

  const search = window.autokwSearch;
  const MENTIONS = ["concept", "code"];
  const EXACT = 1000, QUALIFIED = 960, PART_OF_NAME = 440, MENTIONED = 680;
  const MAX_PARTS = 4;
  const MIN_LETTERS = 4, MAX_END = 6;

  function nameQuery(reader, text) {
    const parts = reader.wordsOf(text).slice(0, 16);
    const whole = parts.join("");
    const onlyWhole = text.split(" ").length > MAX_PARTS || /^[a-z0-9]$/.test(whole);
    const isQualified = !text.includes(" ") && /[.:][^.:]/.test(text.slice(1));
    return { text, parts, whole, onlyWhole, last: isQualified ? reader.lettersOf(text.split(/[.:]/).at(-1)) : "" };
  }

  async function nameHits(reader, query, budget) {
    const prefixes = [query.whole];
    if (!query.onlyWhole) prefixes.push(...[query.last, ...query.parts].filter(Boolean));
    const loading = reader.names(prefixes, query.onlyWhole, budget);
    // The other shards are asked for first, so that all load while the paths are gone through.
    await null;
    reader.spellPaths();
    const files = fileHits(reader, query);
    const { postings, complete } = await loading;
    const fits = new Map();
    const hits = [];
    for (const posting of postings) {
      const [term, context] = search.termAndContext(posting.slice(search.ID_LENGTH));
      if (!fits.has(term)) fits.set(term, fitOfName(reader, query, term));
      const fit = fits.get(term);
      const score = fit && scoreInPlace(reader, query, fit, context, reader.fileOf(posting));
      if (score) hits.push(named(reader, posting, "name", score));
    }
    return { hits: hits.concat(files), complete };
  }

  async function spellingHits(reader, query, others, budget) {
    const typed = query.last || query.whole;
    if (typed.length < MIN_LETTERS - 1 || others.some((hit) => hit.exact)) return [];
    const lengths = [typed.length - 1, typed.length, typed.length + 1].filter((length) => length >= MIN_LETTERS);
    const keys = lengths.flatMap((length) => spellingKeys(typed, length));
    const known = (await Promise.all(keys.map((key) => reader.postings("spellings", key)))).flat();
    const near = [...new Set(known.map((posting) => posting.slice(search.ID_LENGTH)))]
      .filter((letters) => isOneSlip(typed, letters)).sort();
    const termOf = (entry) => search.termAndContext(entry)[0];
    const beginsAName = others.some((hit) => !MENTIONS.includes(hit.kind) && reader.lettersOf(termOf(hit.entry)).includes(typed));
    const hits = [];
    for (const posting of (await reader.names(near, true, budget)).postings) {
      const term = termOf(posting.slice(search.ID_LENGTH));
      if (!near.includes(reader.lettersOf(term))) continue;
      let score = beginsAName ? 500 : 850;
      if (isOneSlip(query.text, term)) score += 60;
      hits.push(named(reader, posting, "spelling", score));
    }
    return hits.filter((hit) => !MENTIONS.includes(hit.kind));
  }

  function spellingKeys(letters, length) {
    const head = Math.min(length >> 1, MAX_END), tail = Math.min((length - 1) >> 1, MAX_END);
    return [`${letters.slice(0, head)}<${length}`, `${letters.slice(-tail)}>${length}`];
  }

  function isOneSlip(typed, name) {
    if (typed === name) return false;
    let at = 0;
    while (typed[at] === name[at]) at++;
    [typed, name] = [typed.slice(at), name.slice(at)];
    const swapped = typed.slice(1, 2) + typed.slice(0, 1) + typed.slice(2);
    return typed.slice(1) === name.slice(1) || typed === name.slice(1) || typed.slice(1) === name || swapped === name;
  }

  function named(reader, posting, match, score) {
    const file = reader.fileOf(posting), entry = posting.slice(search.ID_LENGTH);
    const kind = reader.rules.kinds[parseInt(entry[0], 36)];
    if (MENTIONS.includes(kind)) score = Math.min(score, MENTIONED);
    const exact = score >= QUALIFIED;
    score += (reader.rules.kindScores[kind] ?? reader.rules.useScore) + 5 * file.weight;
    if (entry[1] === "_") score -= 30;
    if (!entry.endsWith("\t")) score -= 20;
    return search.candidate(file, match, score, { kind, entry, exact });
  }

  /** 2 if `part` is whole words of a name, 1 if it starts at one of them, else 0. */
  function fitOfPart(part, words) {
    let best = 0;
    for (let first = 0; first < words.length; first++) {
      let at = 0, next = first;
      while (next < words.length && part.startsWith(words[next], at)) at += words[next++].length;
      if (at === part.length) return 2;
      if (words[next]?.startsWith(part.slice(at))) best = 1;
    }
    return best;
  }

  function fitOfName(reader, query, name) {
    const letters = reader.lettersOf(name);
    if (letters === query.whole) return { score: EXACT + (name === query.text ? 60 : 0), missing: [], letters };
    if (query.onlyWhole || !query.parts.some((part) => letters.includes(part))) return null;
    const words = reader.wordsOf(name);
    const coverage = (parts) => Math.min(200, Math.floor((200 * parts.join("").length) / letters.length));
    const whole = fitOfPart(query.whole, words);
    if (whole) {
      const score = PART_OF_NAME + 60 * whole + coverage(query.parts);
      return { score: score + (letters.startsWith(query.whole) ? 60 : 0), missing: [], letters };
    }
    const fits = query.parts.map((part) => fitOfPart(part, words));
    const found = query.parts.filter((_, at) => fits[at]);
    if (!found.length) return null;
    let score = 300 + Math.floor((80 * fits.reduce((a, b) => a + b)) / fits.length) + coverage(found);
    if (query.whole.endsWith(letters)) score += query.text.endsWith(name) ? 180 : 100;
    return { score, missing: query.parts.filter((_, at) => !fits[at]), letters };
  }

  function isInPath(reader, part, file) {
    if (file.letters.startsWith(part)) return true;
    return file.letters.includes(part) && fitOfPart(part, (file.words ??= reader.wordsOf(file.path))) > 0;
  }

  function scoreInPlace(reader, query, fit, context, file) {
    if (!fit.missing.length && fit.letters !== query.last) return fit.score;
    const around = reader.lettersOf(context);
    const spelledOut = query.whole.endsWith(fit.letters) && (around + fit.letters).endsWith(query.whole);
    if (around && spelledOut) return QUALIFIED + (query.text.startsWith(context) ? 60 : 0);
    let score = fit.score;
    for (const part of fit.missing) {
      if (around.includes(part) && fitOfPart(part, reader.wordsOf(context))) score += 50;
      else if (isInPath(reader, part, file)) score += 30;
      else if (fit.letters === query.last) score -= 100;
      else return 0;
    }
    return Math.max(Math.min(score, QUALIFIED - 1), 1);
  }

  function fileHits(reader, query) {
    const hits = [];
    for (const file of reader.files.values()) {
      if (file.kind === "folder" || !query.parts.every((part) => file.letters.includes(part))) continue;
      let name = search.nameOf(file.path);
      if (reader.lettersOf(name) !== query.whole && name.lastIndexOf(".") > 0) name = name.slice(0, name.lastIndexOf("."));
      let fit = fitOfName(reader, query, name);
      if (!fit && query.whole.length > 2 && !query.onlyWhole) fit = { score: 140, missing: query.parts, letters: "/" };
      const score = fit && scoreInPlace(reader, query, fit, "", file);
      if (!score) continue;
      const total = score + reader.rules.kindScores.file + 5 * file.weight;
      hits.push(search.candidate(file, "name", total, { kind: "file", exact: score >= EXACT }));
    }
    return hits;
  }

  Object.assign(search, { MENTIONS, nameQuery, nameHits, spellingHits });
})();
