/* Finds things by name. The twin of index/search/names.py, which gives the reasons. */
(() => {
  "use strict";

  const search = window.autokwSearch;

  const keyOf = ({ rules }, letters) => rules.NAME + letters.slice(0, rules.KEY_LENGTH);
  const hit = ({ file, kind, name, score }, match, gain, isExact) => ({ file, match, score: gain + score, kind, name, isExact });

  function unpacked(reader, key, row) {
    const { KINDS, NAME_SCORES } = reader.rules, letters = key.slice(1);
    return reader.split(row).map(([file, posting]) => {
      const score = 10 * parseInt(posting[1], 36) + NAME_SCORES.file * file.weight;
      return { file, kind: KINDS[parseInt(posting[0], 36)], score, letters, skipped: parseInt(posting[2], 36), name: posting.slice(3) };
    });
  }

  async function namesWith(reader, letters) {
    const key = keyOf(reader, letters);
    return unpacked(reader, key, await reader.row(key)).filter(({ skipped }) => !skipped);
  }

  async function starting(reader, letters, isWanted) {
    const found = [];
    for await (const [key, row] of reader.rows(keyOf(reader, letters))) {
      for (const each of unpacked(reader, key, row)) if (isWanted(each)) found.push(each);
      if (found.length >= reader.rules.MAX_NAMES) break;
    }
    return found;
  }

  function partScore({ rules: { NAME_SCORES: scores } }, { letters, skipped }, typed) {
    const coverage = Math.min(typed.length / (skipped + letters.length), 1);
    return scores.part + scores.coverage * coverage + scores.bonus * (!skipped + (letters === typed));
  }

  function fits(reader, { name, file }, parts) {
    const own = reader.lettersOf(name), path = (file.letters ??= reader.lettersOf(file.path));
    return parts.map((part) => reader.rules.NAME_SCORES[own.includes(part) ? "in_name" : path.includes(part) ? "in_path" : "missing"]);
  }

  async function exactHits(reader, text, isWanted) {
    const { exact, bonus } = reader.rules.NAME_SCORES;
    const found = (await namesWith(reader, reader.lettersOf(text))).filter(isWanted);
    return found.map((each) => hit(each, "name", exact + bonus * each.name.endsWith(text), true));
  }

  async function nameHits(reader, text, isWanted) {
    const { NAME_SCORES: scores, KEY_LENGTH, MENTION, MIN_LETTERS } = reader.rules, whole = reader.lettersOf(text);
    const qualifiers = text.split(/[.:]/).map((part) => reader.lettersOf(part)).filter(Boolean), last = qualifiers.pop();
    const [hits, begun, qualified] = await Promise.all([
      exactHits(reader, text, isWanted),
      /^[a-z0-9]$/.test(whole) ? [] : starting(reader, whole, isWanted),
      qualifiers.length ? starting(reader, last, isWanted) : [],
    ]);
    for (const each of begun) hits.push(hit(each, "name", partScore(reader, each, whole)));
    for (const each of qualified) {
      const isWhole = each.letters === last.slice(0, KEY_LENGTH) && !each.skipped, fit = Math.min(...fits(reader, each, qualifiers));
      if (isWhole && reader.lettersOf(each.name).endsWith(whole)) {
        hits.push(hit(each, "name", scores.exact + scores.bonus * each.name.endsWith(text), true));
      } else if (isWhole) hits.push(hit(each, "name", scores.last + scores.bonus * text.endsWith(each.name) + fit));
      else if (fit > 0) hits.push(hit(each, "name", partScore(reader, each, last) + fit));
    }
    if (last.length < MIN_LETTERS - 1 || hits.some(({ isExact }) => isExact)) return hits;
    const score = scores[hits.some(({ kind }) => kind !== MENTION) ? "part" : "slip"], end = (name) => name.split(/[.:]/).at(-1);
    const near = (await Promise.all((await reader.slips(last)).map((letters) => namesWith(reader, letters)))).flat();
    return hits.concat(near.filter((each) => each.kind !== MENTION && isWanted(each))
      .map((each) => hit(each, "spelling", score + scores.bonus * search.isOneSlip(end(text), end(each.name)))));
  }

  async function hitsByWords(reader, text, isWanted) {
    const [longest, ...others] = reader.wordsOf(text).sort((a, b) => b.length - a.length);
    return (await starting(reader, longest, isWanted)).flatMap((each) => {
      const gains = fits(reader, each, others);
      return Math.min(...gains) > 0 ? [hit(each, "name", partScore(reader, each, longest) + search.sum(gains))] : [];
    });
  }

  Object.assign(search, { exactHits, hitsByWords, nameHits, namesWith });
})();
