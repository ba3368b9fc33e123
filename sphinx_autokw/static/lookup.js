/* The instant look-up. render/lookup.py writes the shards and describes them. */
(() => {
  "use strict";

  const KEY_LENGTH = 32;
  const BYTES_PER_QUERY = 350000;
  const COMPACT_HITS = 8;
  const PAGE_HITS = 20;
  // Definitions come before uses.
  const KIND_SCORES = { class: 12, function: 11, method: 10, file: 10, enum: 10, type: 9, macro: 9, constant: 9,
    env: 8, option: 8, variable: 7, target: 7, binding: 7, heading: 5, key: 5, namespace: 2, concept: 0 };
  const USE_SCORE = -4;
  const ASCII = /^[ -~]*$/;

  // Shards

  const shards = new Map();
  const arrived = new Map();
  window.autokwLookup = (name, data) => arrived.set(name, data);

  function load(root, name, prepare = (data) => data) {
    if (!shards.has(name)) {
      shards.set(name, new Promise((resolve, reject) => {
        const script = element("script", { src: `${root}_static/autokw/lookup/${name}.js` });
        script.onload = script.onerror = () => {
          script.remove();
          if (arrived.has(name)) return resolve(arrived.get(name));
          shards.delete(name);
          reject(new Error(`Could not load ${name}.js. Reload the page, or build the site again.`));
        };
        document.head.append(script);
      }).then(prepare));
    }
    return shards.get(name);
  }

  function readIndex(index) {
    const files = new Map();
    let path = "";
    for (const row of index.files) {
      path = path.slice(0, parseInt(row.slice(6, 8), 36)) + row.slice(8);
      const id = row.slice(0, 4);
      files.set(id, { id, path, weight: parseInt(row[4], 36) / 35, parts: parseInt(row[5], 36), letters: squash(path) });
    }
    return { ...index, files };
  }

  /** The shards that hold the keys with these prefixes, as far as the budget goes. Rare prefixes come first. */
  function plan(ranges, prefixes, budget, exact) {
    const wanted = prefixes.map((prefix) => {
      const key = prefix.slice(0, KEY_LENGTH);
      return ranges.filter(([first], at) =>
        (first <= key || (!exact && first.startsWith(key))) && (at + 1 === ranges.length || ranges[at + 1][0] >= key));
    }).sort((a, b) => a.length - b.length);
    const names = new Set();
    // Every prefix gets its first shard, where the whole word is, before any gets a second.
    for (const [, name, size] of [...wanted.flatMap((some) => some.slice(0, 1)), ...wanted.flat()]) {
      if (names.has(name)) continue;
      budget -= size;
      if (budget < 0 && names.size) return { names, complete: false };
      names.add(name);
    }
    return { names, complete: true };
  }

  // Matching

  /** `_keys` in lookup.py must split alike. */
  function words(text) {
    const spaced = text.replace(/([a-z0-9])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2 ");
    if (ASCII.test(text)) return spaced.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    return spaced.replace(/[\u3400-\u9fff]/g, " $& ").match(/[\p{L}\p{N}]+/gu)?.map((word) => word.toLowerCase()) ?? [];
  }

  function squash(text) {
    return ASCII.test(text) ? text.toLowerCase().replace(/[^a-z0-9]+/g, "") : words(text).join("");
  }

  /** 2 if `part` is whole words of a name, 1 if it starts at one of them, else 0. */
  function fit(part, nameWords) {
    let best = 0;
    for (let first = 0; first < nameWords.length; first++) {
      let at = 0, next = first;
      while (next < nameWords.length && part.startsWith(nameWords[next], at)) at += nameWords[next++].length;
      if (at === part.length) return 2;
      if (nameWords[next]?.startsWith(part.slice(at))) best = 1;
    }
    return best;
  }

  /** How well a name answers the query, and the parts that its surroundings must answer. */
  function matchName(query, name, letters = squash(name)) {
    if (letters === query.whole) return { score: name === query.text ? 106 : 100, missing: [] };
    if (query.exact || !query.parts.some((part) => letters.includes(part))) return null;
    const nameWords = words(name);
    const whole = fit(query.whole, nameWords);
    const coverage = (parts) => 20 * Math.min(1, parts.join("").length / letters.length);
    if (whole) {
      return { score: 44 + 6 * whole + 6 * letters.startsWith(query.whole) + coverage(query.parts), missing: [] };
    }
    const fits = query.parts.map((part) => fit(part, nameWords));
    const found = query.parts.filter((_, at) => fits[at]);
    if (!found.length) return null;
    // In `torch.nn.Linear`, the last name is the one that is sought.
    const last = query.whole.endsWith(letters) ? 10 + 8 * query.text.endsWith(name) : 0;
    const score = 30 + last + (8 * fits.reduce((a, b) => a + b)) / fits.length + coverage(found);
    return { score, missing: query.parts.filter((_, at) => !fits[at]), letters };
  }

  function beginsWordOfPath(part, file) {
    // Splitting every path under the top folder would take most of a query's time.
    return file.letters.startsWith(part) || file.path.includes(`/${part}`) || fit(part, (file.words ??= words(file.path)));
  }

  /** The score of a name in one place, or null if its class and its path leave a part unanswered. */
  function matchPlace(query, match, context, file) {
    let score = match.score;
    if (!match.missing.length) return score;
    const around = context && squash(context);
    for (const part of match.missing) {
      if (around.includes(part) && fit(part, words(context))) score += 5;
      else if (file.letters.includes(part) && beginsWordOfPath(part, file)) score += 3;
      else return null;
    }
    // A qualified name, spelled out.
    if (around && query.whole.endsWith(match.letters) && (around + match.letters).endsWith(query.whole)) return 96;
    return score;
  }

  function* nameHits(query, index, rows) {
    for (const row of rows) {
      const term = row[0];
      const match = matchName(query, term);
      if (!match) continue;
      for (const place of row.slice(1)) {
        const [packed, spelled] = typeof place === "string" ? [place] : place;
        const file = index.files.get(packed.slice(0, 4));
        if (!file) continue;
        const rest = packed.slice(6);
        const context = packed[5] === "#" ? "" : rest;
        const score = matchPlace(query, match, context, file);
        if (score === null) continue;
        const anchor = spelled ?? (packed[5] === "#" ? rest : `def-${context}${index.joints[packed[5]]}${term}`);
        yield { term, kind: index.kinds[parseInt(packed[4], 36)], context, anchor, file, score };
      }
    }
  }

  function* fileHits(query, index) {
    // A letter or two may begin a folder's name by chance, and would list all that it holds.
    const inFolders = /^[a-z0-9]{1,2}$/.test(query.text) ? null : { score: 14, missing: query.parts };
    for (const file of index.files.values()) {
      if (!query.parts.every((part) => file.letters.includes(part))) continue;
      const term = file.path.slice(file.path.lastIndexOf("/") + 1);
      const dot = term.lastIndexOf(".");
      const stem = dot > 0 ? term.slice(0, dot) : term;
      const mayBeNamed = query.parts.some((part) => file.letters.includes(part, file.letters.length - term.length));
      const match = (mayBeNamed && matchName(query, squash(term) === query.whole ? term : stem)) || inFolders;
      if (!match) continue;
      const spelled = query.text.includes("/") && [file.path, file.path.slice(0, -term.length) + stem]
        .some((path) => `/${path}`.endsWith(`/${query.text}`));
      const score = spelled ? 110 : matchPlace(query, match, "", file);
      if (score !== null) yield { term, kind: "file", context: "", anchor: "", file, score };
    }
  }

  async function search(root, text, kind, folder, budget) {
    const parts = words(text).slice(0, 16);
    const query = { text: text.trim(), parts, whole: parts.join("") };
    // One letter begins too many names to mean any of them.
    query.exact = /^[a-z0-9]$/.test(query.whole);
    const index = await load(root, "index", readIndex);
    if (!parts.length) return { hits: [], complete: true, index };
    const { names, complete } = plan(index.ranges, kind === "file" ? [] : [query.whole, ...parts], budget, query.exact);
    const loaded = await Promise.all([...names].map((name) => load(root, name)));
    // A row is in the shard of each of its words.
    const rows = new Map(loaded.flat().map((row) => [`${row[0]} ${row[1]}`, row]));
    const inside = folder.replace(/^\.?\/+|\/+$/g, "");
    const hits = [...nameHits(query, index, rows.values()), ...fileHits(query, index)].filter((hit) =>
      (!kind || hit.kind === kind) && (!inside || hit.file.path.startsWith(`${inside}/`)));
    for (const hit of hits) {
      // A subject or a mention in a document is no name: even an exact one does not bury the names.
      if (hit.kind === "concept" || hit.kind === "code") hit.score = Math.min(hit.score, 68);
      hit.score += (KIND_SCORES[hit.kind] ?? USE_SCORE) + 16 * hit.file.weight;
      hit.score -= 3 * hit.term.startsWith("_") + 2 * (hit.context !== "");
    }
    hits.sort((a, b) => b.score - a.score || a.file.path.length - b.file.path.length);
    return { hits, complete, index };
  }

  async function describe(root, index, hit) {
    const name = `${hit.context} ${hit.term}`;
    const part = [...name].length % hit.file.parts;
    const bucket = await load(root, `files-${(parseInt(hit.file.id, 36) + part) % index.buckets}`);
    if (!bucket[hit.file.id + part]) throw new Error("The site has changed. Reload the page.");
    const [url, about, summaries] = bucket[hit.file.id + part];
    const fragment = hit.anchor && `#${encodeURIComponent(hit.anchor).replaceAll("%3A", ":")}`;
    const summary = hit.kind === "file" || hit.kind === "concept" ? about : "";
    return { ...hit, href: (root || "./") + url + fragment, summary: summaries[name] ?? summary };
  }

  // The box

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function option(hit, id) {
    const part = (name, ...children) => element("span", { class: `autokw-lookup-${name}` }, ...children);
    const context = hit.context && hit.context + (hit.kind === "heading" ? " › " : /::/.test(hit.anchor + hit.context) ? "::" : ".");
    return element("a", { id, role: "option", href: hit.href, tabindex: -1, "aria-selected": false },
      part("kind", hit.kind), part("name", part("context", context), hit.term),
      part("path", hit.file.path), part("summary", hit.summary));
  }

  function install(box, number) {
    const { root = "", page, full } = box.dataset;
    const id = `autokw-lookup-${number}`;
    const asked = new URLSearchParams(full ? location.search : "");
    const input = element("input", { type: "search", role: "combobox", placeholder: "Look up (press .)",
      "aria-label": "Look up a name, keyword or file", "aria-controls": id, "aria-expanded": false,
      "aria-autocomplete": "list", "aria-keyshortcuts": ".", autocomplete: "off", autocapitalize: "off",
      spellcheck: false, value: asked.get("q") ?? "" });
    const kind = element("select", { "aria-label": "Kind" }, new Option("Any kind", ""));
    const folder = element("input", { type: "text", "aria-label": "Folder", placeholder: "Any folder",
      list: `${id}-folders`, spellcheck: false, value: asked.get("folder") ?? box.dataset.folder ?? "" });
    const folders = element("datalist", { id: `${id}-folders` });
    const list = element("div", { id, role: "listbox", "aria-label": "Hits" });
    const status = element("span", { role: "status" });
    const more = full ? element("button", { type: "button", hidden: "" }) : element("a", {}, "All hits");
    const panel = element("div", { class: "autokw-lookup-panel", hidden: "" },
      list, element("div", { class: "autokw-lookup-footer" }, status, more));
    box.replaceChildren(element("div", { class: "autokw-lookup-fields" }, input, ...(full ? [kind, folder, folders] : [])), panel);
    if (asked.get("kind")) kind.append(new Option(asked.get("kind"), asked.get("kind"), true, true));

    let shown, budget, selected = -1, latest = 0, pending;

    function open(state) {
      panel.hidden = !state;
      input.setAttribute("aria-expanded", state && list.children.length > 0);
      if (!state) input.removeAttribute("aria-activedescendant");
    }

    function select(at) {
      list.children[selected]?.setAttribute("aria-selected", false);
      const chosen = list.children[(selected = at)];
      chosen?.setAttribute("aria-selected", true);
      if (chosen) input.setAttribute("aria-activedescendant", chosen.id);
      else input.removeAttribute("aria-activedescendant");
      return chosen;
    }

    async function answer() {
      const turn = ++latest;
      box.setAttribute("aria-busy", true);
      let described = [], message;
      try {
        const { hits, complete, index } = await search(root, input.value, kind.value, folder.value.trim(), budget);
        if (turn !== latest) return;
        described = await Promise.all(hits.slice(0, shown).map((hit) => describe(root, index, hit)));
        if (turn !== latest) return;
        message = `${hits.length || "No"} hit${hits.length === 1 ? "" : "s"}`;
        if (!full && folder.value) message += ` in ${folder.value}`;
        if (!complete) message += " so far";
        if (full) {
          more.hidden = complete && hits.length <= shown;
          more.textContent = complete ? "Show more" : "Search further";
        }
      } catch (error) {
        if (turn !== latest) return;
        message = error.message;
      }
      list.replaceChildren(...described.map((hit, at) => option(hit, `${id}-${at}`)));
      status.textContent = message;
      select(0);
      open(input.value.trim() !== "" && Boolean(full || box.contains(document.activeElement)));
      box.setAttribute("aria-busy", false);
    }

    function ask() {
      const fields = Object.entries({ q: input.value, kind: kind.value, folder: folder.value });
      const query = new URLSearchParams(fields.filter(([name, value]) => value || (name === "folder" && box.dataset.folder)));
      [shown, budget] = [full ? PAGE_HITS : COMPACT_HITS, BYTES_PER_QUERY];
      pending = answer();
      if (full) history.replaceState(null, "", `?${query}${location.hash}`);
      else more.href = `${page}?${query}`;
    }

    input.addEventListener("input", ask);
    input.addEventListener("keydown", async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || !(step || event.key === "Enter" || event.key === "Escape")) return;
      event.preventDefault();
      if (event.key === "Enter") {
        await pending;
        const target = list.children[selected] ?? (full ? null : more);
        if (input.value.trim()) target?.click();
      } else if (event.key === "Escape") {
        if (panel.hidden) input.blur();
        else if (!full) open(false);
        else {
          input.value = "";
          ask();
        }
      } else if (list.children.length) {
        const at = panel.hidden ? 0 : (selected + step + list.children.length) % list.children.length;
        open(true);
        select(at).scrollIntoView({ block: "nearest" });
      }
    });

    if (!full) {
      input.addEventListener("focus", ask);
      // Safari gives a clicked link no focus, so the box would close before the click lands.
      panel.addEventListener("mousedown", (event) => event.preventDefault());
      list.addEventListener("click", () => input.blur());
      box.addEventListener("focusout", (event) => box.contains(event.relatedTarget) || open(false));
      return input;
    }
    kind.addEventListener("change", ask);
    folder.addEventListener("input", ask);
    more.addEventListener("click", () => {
      [shown, budget] = [shown + 2 * PAGE_HITS, budget * 4];
      pending = answer();
    });
    load(root, "index", readIndex).then((index) => {
      const kinds = [...index.kinds, "file"].sort().filter((name) => name !== kind.value);
      kind.append(...kinds.map((name) => new Option(name, name)));
    }, () => {}); // A query reports the failure.
    folder.addEventListener("focus", async () => {
      const paths = new Set();
      for (const { path } of (await load(root, "index", readIndex)).files.values()) {
        for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) paths.add(path.slice(0, end));
      }
      for (const path of paths) folders.append(new Option(path));
    }, { once: true });
    if (input.value) ask();
    input.focus({ preventScroll: true });
    return input;
  }

  function start() {
    const inputs = [...document.querySelectorAll("div.autokw-lookup")].map(install);
    const main = inputs.find((input) => input.closest("[data-full]")) ?? inputs[0];
    document.addEventListener("keydown", (event) => {
      const target = event.composedPath()[0];
      const typing = target.isContentEditable || target.matches?.("input, textarea, select");
      if (!main || event.key !== "." || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      main.focus();
      main.select();
    });
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
