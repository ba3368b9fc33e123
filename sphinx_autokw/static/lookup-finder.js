/* One order for all that a query finds. The twin of index/search/finder.py. */
(() => {
  "use strict";

  const search = window.autokwSearch;
  const MAX_QUERY = 2000;

  /** A hit's line, name, kind, text and page. `anchor` is the definition's, if the line names one. */
  async function described(reader, hit) {
    const { file, match } = hit;
    const whole = { path: file.path, match, line: 1, name: search.nameOf(file.path), kind: "file", anchor: "" };
    const part = hit.line && (await reader.lines(file, hit.line));
    if (part) {
      const [url, , definitions, lines] = part;
      const found = { ...whole, url, line: hit.line, anchor: `L${hit.line}` };
      const owner = definitions.findLast(([first, last]) => first <= hit.line && hit.line <= last);
      if (owner) {
        const [first, , kind, name, anchor] = owner;
        Object.assign(found, { kind, name });
        if (first === hit.line && match === "text") found.anchor = anchor || `def-${name}`;
      }
      const at = (hit.line - 1) % reader.rules.linesPerPart;
      if (at < lines.length || !lines.length) return { ...found, text: lines[at] ?? "", isCode: true };
    }
    const [url, about, entries] = await reader.entries(file, hit.entry);
    if (file.kind === "folder") return { ...whole, url, line: 0, kind: "folder", text: about };
    if (!hit.entry) return { ...whole, url, text: about };
    if (!entries[hit.entry]) throw new Error("The site has changed. Reload the page.");
    const [term, context] = search.termAndContext(hit.entry);
    const [line, summary, name = context ? `${context}.${term}` : term, anchor] = entries[hit.entry];
    const found = { ...whole, url, line: line || 1, name, kind: hit.kind, text: hit.kind === "concept" ? about : summary ?? "" };
    if (summary !== undefined) return { ...found, anchor: anchor || `def-${name}` };
    return { ...found, anchor: line ? `L${line}` : "" };
  }

  class Search {
    constructor(reader, text, kind, folder, budget) {
      Object.assign(this, { reader, kind, budget, complete: true });
      this.text = text.slice(-MAX_QUERY).trim().replace(/\s+/g, " ");
      this.folder = folder.trim().replace(/^\.\//, "").replace(/^\/+|\/+$/g, "");
      this.words = new search.TextQuery(reader, this.text);
    }

    async candidates() {
      const { reader, text } = this;
      const query = search.nameQuery(reader, text);
      if (!query.parts.length) return [];
      const isOneWord = !text.includes(" ");
      const [places, names, scores, messages] = await Promise.all([
        search.placeHits(reader, text).then((hits) => this.wanted(hits)),
        search.nameHits(reader, query, this.budget),
        this.words.scores(),
        isOneWord ? [] : search.messageHits(reader, text, (file) => this.isInside(file)),
      ]);
      this.complete = names.complete;
      const isPlace = places.some((hit) => hit.kind !== "folder" || text.includes("/"));
      let named = places.concat(await this.wanted(names.hits));
      if (isOneWord && !isPlace) named = named.concat(await this.wanted(await search.spellingHits(reader, query, named, this.budget)));
      named.sort((a, b) => b.score - a.score || a.file.path.length - b.file.path.length);
      if (isOneWord) return distinct(named.concat(isPlace ? [] : inOtherFiles(await this.textHits(scores, []), named)));
      const leading = named.filter((hit) => this.leads(hit)).concat(await this.wanted(messages));
      const texts = inOtherFiles(await this.textHits(scores, named), leading);
      const { readFiles } = reader.rules;
      return distinct(leading.concat(texts.slice(0, readFiles), named, texts.slice(readFiles)));
    }

    async describe(hit) {
      if (hit.match !== "text" || hit.line || hit.kind) return described(this.reader, hit);
      return described(this.reader, { ...hit, line: (await this.words.bestPassage(hit.file)).line });
    }

    leads(hit) {
      if (!hit.exact || hit.match === "place") return hit.exact;
      if (hit.entry.startsWith(`${this.text}\t`, 1) && this.text !== this.text.toLowerCase()) return true;
      return hit.file.kind === "library" && ["class", "function", "file"].includes(hit.kind);
    }

    async textHits(scores, named) {
      const { readFiles, nameBonus } = this.reader.rules;
      const speaking = named.filter((hit) => hit.entry && !search.MENTIONS.includes(hit.kind));
      const bestNames = new Map(speaking.reverse().map((hit) => [hit.file.id, hit]));
      const ranked = [];
      for (const file of this.reader.files.values()) {
        if (!(scores.has(file.id) || bestNames.has(file.id)) || !this.isInside(file)) continue;
        const factor = this.words.priors[file.kind] * (100 + file.weight + (bestNames.has(file.id) ? nameBonus : 0));
        ranked.push({ score: (scores.get(file.id) ?? 0) * factor, factor, file });
      }
      ranked.sort((a, b) => b.score - a.score);
      const kind = this.kind === "file" ? "file" : "";
      const read = await Promise.all(ranked.slice(0, readFiles).map(async ({ score, factor, file }) => {
        const { gain, line } = await this.words.bestPassage(file);
        return search.candidate(file, "text", score + gain * factor, { kind, line: kind ? 0 : line });
      }));
      read.sort((a, b) => b.score - a.score);
      let rest = ranked.slice(readFiles).map(({ score, file }) => search.candidate(file, "text", score, { kind }));
      if (this.kind && !kind) rest = [];
      return this.wanted(read.concat(rest).map((hit) => bestNames.get(hit.file.id) ?? hit));
    }

    isInside(file) {
      return !this.folder || file.path.startsWith(`${this.folder}/`);
    }

    async wanted(hits) {
      const inside = hits.filter((hit) => this.isInside(hit.file));
      if (!this.kind) return inside;
      const kinds = await Promise.all(inside.map((hit) => hit.kind || described(this.reader, hit).then(({ kind }) => kind)));
      return inside.filter((_, at) => kinds[at] === this.kind);
    }
  }

  function inOtherFiles(hits, others) {
    const listed = new Set(others.map((hit) => hit.file));
    return hits.filter((hit) => !listed.has(hit.file));
  }

  function distinct(hits) {
    const seen = new Map();
    return hits.filter((hit) => {
      const key = `${hit.line} ${hit.entry}`, keys = seen.get(hit.file);
      if (!keys) return seen.set(hit.file, [key]);
      if (keys.includes(key)) return false;
      keys.push(key);
      return hit.kind !== "concept";
    });
  }

  Object.assign(search, { Search });
})();
