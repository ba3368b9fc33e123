/* Ranks definitions by a query's words. The twin of index/search/ranking.py, which gives the reasons. */
(() => {
  "use strict";

  const search = window.autokwSearch;

  const settled = (score) => Math.floor(score * 1e6 + 0.5) / 1e6;
  const short = ({ name, nameStart }) => [...name].slice(nameStart).join("");
  const isFunction = ({ kind }) => kind === "function" || kind === "method";
  const raise = (signals, name, value) => (signals[name] = Math.max(signals[name], value));
  const best = (a, b) => b.score - a.score;

  function linesOf({ lines }, key) {
    const found = [];
    let line = 0;
    for (const step of search.own(lines, key) ?? "") {
      if (step === "!") line += 90;
      else found.push((line += step.charCodeAt(0) - 34));
    }
    return found;
  }

  class Ranking {
    constructor(reader, query) {
      Object.assign(this, { reader, query, rules: reader.rules, context: new Map(), named: new Map(), frames: new Map() });
      this.weights = query.isLong ? this.rules.LONG_WEIGHTS : this.rules.SHORT_WEIGHTS;
      this.none = Object.fromEntries(Object.keys(this.weights).map((name) => [name, 0]));
      this.codes = query.isLong && search.codesIn(query.whole);
    }

    async *hits(isWanted, kind) {
      const { reader, rules } = this;
      [this.terms] = await Promise.all([this.query.terms(), this.addNames()]);
      this.addWords();
      this.addPlaces();
      const files = this.orderedFiles().filter(isWanted);
      for (let first = 0; first < files.length; first += rules.READ_FILES) {
        const batch = files.slice(first, first + rules.READ_FILES), kept = new Map(), counts = new Map();
        const found = (await Promise.all(batch.map(async (file) => this.read(file, await reader.searchable(file))))).flat();
        for (const each of found) {
          const total = search.sum(Object.entries(this.weights).map(([name, weight]) => weight * each.signals[name]));
          each.score = settled(total + this.prior(each.file));
        }
        for (const each of found.sort(best)) {
          while (kind && each.definition.kind !== kind && each.position) {
            each.position = Math.min(each.definition.parent, each.position - 1);
            each.definition = each.searchable.definitions[each.position];
          }
          const key = each.file.id + each.definition.name, count = counts.get(each.file) ?? 0;
          if (kept.has(key) || count >= (each.position ? rules.FILE_HITS : 1) || (kind && kind !== each.definition.kind)) continue;
          each.score -= rules.REPEAT_COST * count;
          kept.set(key, each);
          counts.set(each.file, count + 1);
        }
        for (let rest = [...kept.values()].sort(best); rest.length;) {
          const isClose = ({ file, score }) => file === rest[0].file && score >= rest[0].score - rules.GROUP_MARGIN;
          const group = rest.filter(isClose).slice(0, rules.GROUP_SIZE);
          rest = rest.filter((each) => !group.includes(each));
          for (const each of group) yield this.candidate(each);
        }
      }
    }

    prior(file) {
      return this.query.priors[file.kind] + this.rules.MINOR_PRIOR * (file.weight === this.rules.MINOR_WEIGHT);
    }

    contextOf(file) {
      return search.entry(this.context, file, () => ({ file: 0, history: 0, file_named: 0, file_placed: 0 }));
    }

    addWords() {
      for (const { wordings } of this.terms) {
        const gains = new Map();
        for (const { found, worth } of wordings) {
          for (const [file, text, history] of found) {
            const known = gains.get(file) ?? [0, 0];
            gains.set(file, [Math.max(known[0], (worth * text) / 35), Math.max(known[1], (worth * history) / 35)]);
          }
        }
        for (const [file, [text, history]] of gains) {
          const signals = this.contextOf(file);
          signals.file += text;
          signals.history += history;
        }
      }
    }

    addNames() {
      const { reader } = this;
      return Promise.all(this.query.names().map(async ({ before, name, weight }) => {
        const all = (await search.namesWith(reader, reader.lettersOf(name)))
          .filter((each) => each.name.endsWith(name) && this.rules.DEFINING_KINDS.includes(each.kind) && this.prior(each.file) >= 0);
        const ending = reader.lettersOf(before + name), module = ({ path }) => path.slice(0, Math.max(path.lastIndexOf("."), 0));
        const qualified = all.filter((each) => reader.lettersOf(module(each.file) + each.name).endsWith(ending));
        const found = qualified.length ? qualified : all, share = weight / new Set(found.map(({ file }) => file)).size;
        for (const each of found) {
          const key = each.file.id + each.name;
          this.named.set(key, Math.max(this.named.get(key) ?? 0, share));
          raise(this.contextOf(each.file), "file_named", share);
        }
      }));
    }

    addPlaces() {
      let depth = 0;
      for (const place of search.placesIn(this.reader, this.query.whole)) {
        const files = search.filesAt(this.reader, place.path), isFrame = place.line || place.name;
        if (files.length && isFrame) depth++;
        for (const file of files.filter(({ kind }) => kind !== "folder")) {
          const share = 1 / files.length / Math.sqrt(isFrame ? depth : 1);
          raise(this.contextOf(file), "file_placed", share);
          search.entry(this.frames, file, () => []).unshift({ ...place, share });
        }
      }
    }

    orderedFiles() {
      const { FIRST_HISTORY, FIRST_SPELLED, FIRST_PRIOR } = this.rules;
      const all = [...this.context].map(([file, each]) => ({ file, each, score: each.file + FIRST_HISTORY * each.history }));
      const most = all.reduce((highest, { score }) => Math.max(highest, score), 0) || 1;
      for (const one of all) {
        one.score = settled(one.score / most + FIRST_SPELLED * (one.each.file_named + one.each.file_placed) + FIRST_PRIOR * this.prior(one.file));
      }
      return all.sort((a, b) => best(a, b) || a.file.number - b.file.number).map(({ file }) => file);
    }

    read(file, searchable) {
      const { definitions, owner } = searchable, signals = new Map(), lines = new Map();
      const of = (position) => search.entry(signals, position, () => ({ ...this.none }));
      const context = { ...this.contextOf(file), path: 0, coverage: 0, file_length: Math.log(definitions[0].endLine) };
      this.addWordSignals(file, searchable, context, signals, of);
      definitions.forEach((each, position) => {
        if (this.named.has(file.id + each.name)) of(position).named = this.named.get(file.id + each.name);
        for (const { line, name, share } of this.frames.get(file) ?? []) {
          const isInside = each.line <= line && line <= each.endLine;
          if (!isFunction(each) || !(name ? short(each) === name : isInside)) continue;
          raise(of(position), "frame", share);
          lines.set(position, line * isInside);
        }
      });
      for (const [template, [[line]]] of this.codes ? Object.entries(searchable.messages) : []) {
        if (!search.isQuoted(template, this.codes)) continue;
        of(owner(line)).message = 1;
        lines.set(owner(line), line);
      }
      of(0);
      return [...signals].sort(([a], [b]) => a - b).map(([position, own]) => {
        const definition = definitions[position], isClass = definition.kind === "class";
        for (const name in context) own[name] += context[name];
        Object.assign(own, { complexity: Math.log(1 + definition.complexity), is_stub: definition.isStub, is_class: +isClass, is_other: +!(isClass || isFunction(definition)) });
        return { file, searchable, position, definition, signals: own, line: lines.get(position) };
      });
    }

    pathWords(path) {
      const { reader } = this, weights = new Map();
      path.replace(new RegExp(this.rules.MODULE_ENDING), "").split("/").reverse().forEach((part, distance) => {
        const stems = reader.wordsOf(part).filter((word) => reader.isSubject(word)).map((word) => reader.stemOf(word));
        const weight = (this.rules.PATH_WEIGHTS[Math.min(distance, 2)] * 4) / (3 + Math.max(stems.length, 1));
        for (const stem of [...stems, reader.stemOf(reader.lettersOf(part))]) weights.set(stem, Math.max(weight, weights.get(stem) ?? 0));
      });
      return weights;
    }

    addWordSignals(file, searchable, context, signals, of) {
      const { definitions, owner } = searchable, { DAMPING, USUAL_SIZE } = this.rules, inPath = this.pathWords(file.path), inMembers = [];
      for (const { wordings, isInTitle } of this.terms) {
        const [bodies, anywhere, heads, names] = [new Map(), new Map(), new Map(), new Map()];
        let path = [0, 0];
        for (const { stem, share, worth } of wordings) {
          const counts = new Map();
          for (const position of linesOf(searchable, stem).map(owner)) counts.set(position, (counts.get(position) ?? 0) + 1);
          for (const [position, count] of counts) {
            const damping = DAMPING * (0.5 + (0.5 * definitions[position].size) / USUAL_SIZE);
            bodies.set(position, Math.max(bodies.get(position) ?? 0, (worth * count) / (count + damping)));
            anywhere.set(position, worth);
          }
          for (const head of search.own(searchable.heads, stem) ?? []) {
            heads.set(head >> 1, worth);
            anywhere.set(head >> 1, worth);
            if (head & 1) names.set(head >> 1, [share * isInTitle, worth]);
          }
          if (inPath.has(stem)) path = [worth * inPath.get(stem), worth];
        }
        context.path += path[0];
        context.coverage += path[1];
        for (const [position, worth] of anywhere) {
          const own = of(position);
          own.body += bodies.get(position) ?? 0;
          own.head += heads.get(position) ?? 0;
          own.coverage += Math.max(worth - path[1], 0);
          own.name_used += (names.get(position)?.[0] ?? 0) / definitions[position].nameWords;
        }
        if (names.size) inMembers.push([names, anywhere, path[1]]);
      }
      for (const [position, own] of signals) {
        own.name_used = Math.min(own.name_used, 1);
        for (const [names, anywhere, covered] of inMembers) {
          const worth = names.get(definitions[position].parent)?.[1] ?? 0;
          own.parent += worth;
          own.coverage += Math.max(worth - Math.max(anywhere.get(position) ?? 0, covered), 0);
        }
      }
    }

    candidate({ file, searchable, position, definition, signals, score, line }) {
      const worths = new Map();
      for (const { wordings } of this.terms) {
        const inLines = new Map(wordings.flatMap(({ stem, worth }) => linesOf(searchable, stem).map((at) => [at, worth])));
        for (const [at, worth] of inLines) if (searchable.owner(at) === position) worths.set(at, (worths.get(at) ?? 0) + worth);
      }
      const [[bestLine, most] = [0, 0]] = [...worths].sort((a, b) => settled(b[1]) - settled(a[1]) || a[0] - b[0]);
      const isAtHead = signals.named || signals.head + signals.path * !position >= this.rules.HEAD_SHARE * most;
      const name = position ? definition.name : search.nameOf(file.path);
      return { file, match: "text", score, kind: definition.kind, name, line: line || (isAtHead ? 0 : bestLine) };
    }
  }

  Object.assign(search, { Ranking });
})();
