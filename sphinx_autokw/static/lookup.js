/* The look-up's box. The scripts that search, and their data, are loaded when it is first used. */
(() => {
  "use strict";

  const COMPACT_HITS = 8;
  const PAGE_HITS = 20;
  const SEARCH_SCRIPTS = ["reader", "query", "names", "places", "messages", "ranking", "finder"];
  /** A server refuses a long address, but never sees its fragment. */
  const MAX_ADDRESS = 1500;
  /** A box of one line would drop the breaks of a pasted report. The search reads this as one. */
  const LINE_BREAK = "↵";
  const { element, runLatest } = window.autokw;

  // Loading

  const scripts = new Map();
  const arrived = new Map();
  const search = (window.autokwSearch = {});
  window.autokwLookup = (name, data) => arrived.set(name, data);

  /** Runs a script that lies beside this one, once. */
  function run(name) {
    if (!scripts.has(name)) {
      scripts.set(name, runLatest(`${name}.js`).then((isThere) => {
        if (isThere) return;
        scripts.delete(name);
        throw new Error(`Could not load ${name}.js. Reload the page, or build the site again.`);
      }));
    }
    return scripts.get(name);
  }

  async function shard(name) {
    await run(`lookup/${name}`);
    if (!arrived.has(name)) throw new Error(`Could not load ${name}.js. Build the site again.`);
    return arrived.get(name);
  }

  let reader;

  async function loadReader() {
    const [index] = await Promise.all([shard("index"), ...SEARCH_SCRIPTS.map((name) => run(`lookup-${name}`))]);
    return (reader ??= new search.Reader(index, shard));
  }

  // The box

  function option(hit, id, root, isInSameFile) {
    const part = (name, ...children) => element("span", { class: `autokw-lookup-${name}` }, ...children);
    let href = (root || "./") + hit.url;
    // Without listings, pages have no lines to lead to.
    if (hit.anchor && reader.index.hasSource) href += `#${encodeURIComponent(hit.anchor).replaceAll("%3A", ":")}`;
    const name = part("name", hit.name);
    if (hit.match === "spelling") name.append(part("note", " (similar spelling)"));
    const text = part("summary", hit.text);
    if (hit.isCode) text.classList.add("autokw-lookup-line");
    const joined = isInSameFile ? { class: "autokw-lookup-joined" } : {};
    return element("a", { id, role: "option", href, tabindex: -1, "aria-selected": false, ...joined },
      part("kind", hit.kind), name, part("path", hit.isCode ? `${hit.path}:${hit.line}` : hit.path), text);
  }

  function install(box, number) {
    const { root = "", page, full } = box.dataset;
    const id = `autokw-lookup-${number}`;
    // A box in someone's own page leaves the focus and the address alone.
    const pageOf = (address) => new URL(address, location.href).pathname.replace(/(index)?(\.html)?$/, "");
    const isOwnPage = Boolean(full) && pageOf(page) === pageOf(location.href);
    const asked = new URLSearchParams(full ? location.search || location.hash.slice(1) : "");
    // Back and Forward bring back what was typed. Earlier addresses have `q`, which Sphinx's own search takes for its own.
    const kept = history.state?.[id];
    const first = kept ?? { query: asked.get("query") ?? asked.get("q") ?? "", kind: asked.get("kind"), folder: asked.get("folder") };
    const input = element("input", { type: "search", role: "combobox", placeholder: "Search the code (press .)",
      "aria-label": "Search the code by a question, a name, a message, a place or a pasted report", "aria-controls": id, "aria-expanded": false,
      "aria-autocomplete": "list", "aria-keyshortcuts": ".", autocomplete: "off", autocapitalize: "off",
      spellcheck: false, value: first.query.replaceAll("\n", LINE_BREAK) });
    const kind = element("select", { "aria-label": "Kind" }, new Option("Any kind", ""));
    const folder = element("input", { type: "text", "aria-label": "Folder", placeholder: "Any folder",
      list: `${id}-folders`, spellcheck: false, value: first.folder ?? box.dataset.folder ?? "" });
    const folders = element("datalist", { id: `${id}-folders` });
    const list = element("div", { id, role: "listbox", "aria-label": "Hits", tabindex: 0 });
    const toDocs = element("a", {}, "Search the docs");
    const docsSearch = document.querySelector("link[rel=search]:not([type])")?.href;
    const status = element("span", { role: "status" });
    const more = full ? element("button", { type: "button", hidden: "" }, "Show more") : element("a", {}, "All hits");
    const panel = element("div", { class: "autokw-lookup-panel", hidden: "" },
      list, element("div", { class: "autokw-lookup-footer" }, status, ...(docsSearch ? [toDocs] : []), more));
    box.replaceChildren(element("div", { class: "autokw-lookup-fields" }, input, ...(full ? [kind, folder, folders] : [])), panel);
    if (first.kind) kind.append(new Option(first.kind, first.kind, true, true));

    let shown, selected = -1, latest = 0, pending;

    function open(state) {
      panel.hidden = !state;
      list.hidden = !list.children.length;
      input.setAttribute("aria-expanded", state && list.children.length > 0);
      if (!state) input.removeAttribute("aria-activedescendant");
    }

    function select(at) {
      list.children[selected]?.setAttribute("aria-selected", false);
      const chosen = list.children[(selected = at)];
      chosen?.setAttribute("aria-selected", true);
      for (const owner of [input, list]) {
        if (chosen) owner.setAttribute("aria-activedescendant", chosen.id);
        else owner.removeAttribute("aria-activedescendant");
      }
      return chosen;
    }

    async function answer() {
      const turn = ++latest;
      box.setAttribute("aria-busy", true);
      let hits = [], message, hasMore = false;
      try {
        await loadReader();
        if (turn !== latest) return;
        const finder = new search.Finder(reader, input.value, kind.value, folder.value);
        ({ hits, hasMore } = await finder.first(shown));
        message = `${hasMore ? "The first " : ""}${hits.length || "No"} hit${hits.length === 1 ? "" : "s"}`;
        if (!full && folder.value) message += ` in ${folder.value}`;
        for (const [typed, meant] of finder.query.mended) message += `, with “${meant}” for “${typed}”`;
      } catch (error) {
        message = error.message;
      }
      if (turn !== latest) return;
      if (full) more.hidden = !hasMore;
      list.replaceChildren(...hits.map((hit, at) => option(hit, `${id}-${at}`, root, hit.path === hits[at - 1]?.path)));
      status.textContent = message;
      select(0);
      open(input.value.trim() !== "" && Boolean(full || box.contains(document.activeElement)));
      box.setAttribute("aria-busy", false);
    }

    function ask(count = full ? PAGE_HITS : COMPACT_HITS) {
      const fields = { query: input.value, kind: kind.value, folder: folder.value };
      const given = Object.entries(fields).filter(([name, value]) => value || (name === "folder" && box.dataset.folder));
      const query = String(new URLSearchParams(given)), ending = `${query.length > MAX_ADDRESS ? "#" : "?"}${query}`;
      shown = count;
      pending = answer();
      toDocs.href = `${docsSearch}?${new URLSearchParams({ q: input.value.split(LINE_BREAK)[0].slice(0, 200) })}`;
      history.replaceState({ ...history.state, [id]: { ...fields, shown } }, "", isOwnPage ? location.pathname + ending : undefined);
      if (!full) more.href = page + ending;
    }

    input.addEventListener("input", () => ask());
    input.addEventListener("paste", (event) => {
      const pasted = event.clipboardData.getData("text").trim();
      if (!pasted.includes("\n")) return;
      event.preventDefault();
      // Unlike setting the value, this can be undone.
      document.execCommand("insertText", false, pasted.replace(/\r?\n/g, LINE_BREAK));
    });
    const onKey = async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || !(step || event.key === "Enter" || event.key === "Escape")) return;
      event.preventDefault();
      if (event.key === "Enter") {
        await pending;
        const target = list.children[selected] ?? (full ? null : more);
        if (input.value.trim()) target?.click();
      } else if (event.key === "Escape") {
        if (event.target === list) input.focus();
        else if (panel.hidden) input.blur();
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
    };
    input.addEventListener("keydown", onKey);
    list.addEventListener("keydown", onKey);

    if (!full) {
      input.addEventListener("focus", () => ask());
      // Safari gives a clicked link no focus, so the box would close before the click lands.
      panel.addEventListener("mousedown", (event) => event.preventDefault());
      list.addEventListener("click", () => input.blur());
      box.addEventListener("focusout", (event) => box.contains(event.relatedTarget) || open(false));
      return input;
    }
    kind.addEventListener("change", () => ask());
    folder.addEventListener("input", () => ask());
    more.addEventListener("click", () => ask(shown + 2 * PAGE_HITS));
    loadReader().then(({ index }) => {
      const kinds = index.presentKinds.filter((name) => name !== kind.value);
      kind.append(...kinds.map((name) => new Option(name, name)));
    }, () => {}); // A query reports the failure.
    folder.addEventListener("focus", async () => {
      for (const file of (await loadReader()).files.values()) {
        if (file.kind === "folder") folders.append(new Option(file.path));
      }
    }, { once: true });
    if (input.value) {
      // The page is too short for the reader's place until the hits stand.
      const place = history.state?.autokwPlace;
      ask(kept?.shown);
      if (place) pending.then(() => window.scrollTo({ top: place.top, behavior: "instant" }));
    }
    if (isOwnPage) input.focus({ preventScroll: true });
    return input;
  }

  function start() {
    const inputs = [...document.querySelectorAll("div.autokw-lookup")].map(install);
    const main = inputs.find((input) => input.closest("[data-full]")) ?? inputs[0];
    const isGenerated = Boolean(document.querySelector(".autokw-navigation"));
    window.addEventListener("keydown", (event) => {
      const target = event.composedPath()[0];
      const typing = target.isContentEditable || target.matches?.("input, textarea, select");
      const modified = event.ctrlKey || event.metaKey;
      // Where ours is the only box, the themes' own keys lead to it too.
      const isThemes = isGenerated && event.key === (modified ? "k" : "/");
      if (!main || typing || event.altKey || !(isThemes || (event.key === "." && !modified))) return;
      event.preventDefault();
      event.stopPropagation();
      main.focus();
      main.select();
    }, true);
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
