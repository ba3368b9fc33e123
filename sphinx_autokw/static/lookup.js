/* The look-up's box. The scripts that search, and their data, are loaded when it is first used. */
(() => {
  "use strict";

  const COMPACT_HITS = 8;
  const PAGE_HITS = 20;
  const SEARCH_SCRIPTS = ["reader", "names", "places", "text", "messages", "finder"];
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

  function option(hit, id, root) {
    const part = (name, ...children) => element("span", { class: `autokw-lookup-${name}` }, ...children);
    let href = (root || "./") + hit.url;
    // Without listings, pages have no lines to lead to.
    if (hit.anchor && reader.rules.hasSource) href += `#${encodeURIComponent(hit.anchor).replaceAll("%3A", ":")}`;
    const name = part("name", hit.name);
    if (hit.match === "spelling") name.append(part("note", " (similar spelling)"));
    const text = part("summary", hit.text);
    if (hit.isCode) text.classList.add("autokw-lookup-line");
    return element("a", { id, role: "option", href, tabindex: -1, "aria-selected": false },
      part("kind", hit.kind), name, part("path", hit.isCode ? `${hit.path}:${hit.line}` : hit.path), text);
  }

  function install(box, number) {
    const { root = "", page, full } = box.dataset;
    const id = `autokw-lookup-${number}`;
    // A box in someone's own page leaves the focus and the address alone.
    const pageOf = (address) => new URL(address, location.href).pathname.replace(/(index)?(\.html)?$/, "");
    const isOwnPage = Boolean(full) && pageOf(page) === pageOf(location.href);
    const asked = new URLSearchParams(full ? location.search : "");
    const input = element("input", { type: "search", role: "combobox", placeholder: "Search the code (press .)",
      "aria-label": "Search the code by a question, a name, a message or a place", "aria-controls": id, "aria-expanded": false,
      "aria-autocomplete": "list", "aria-keyshortcuts": ".", autocomplete: "off", autocapitalize: "off",
      spellcheck: false, value: asked.get("q") ?? "" });
    const kind = element("select", { "aria-label": "Kind" }, new Option("Any kind", ""));
    const folder = element("input", { type: "text", "aria-label": "Folder", placeholder: "Any folder",
      list: `${id}-folders`, spellcheck: false, value: asked.get("folder") ?? box.dataset.folder ?? "" });
    const folders = element("datalist", { id: `${id}-folders` });
    const list = element("div", { id, role: "listbox", "aria-label": "Hits", tabindex: 0 });
    const toDocs = element("a", {}, "Search the docs");
    const docsSearch = document.querySelector("link[rel=search]:not([type])")?.href;
    const status = element("span", { role: "status" });
    const more = full ? element("button", { type: "button", hidden: "" }) : element("a", {}, "All hits");
    const panel = element("div", { class: "autokw-lookup-panel", hidden: "" },
      list, element("div", { class: "autokw-lookup-footer" }, status, ...(docsSearch ? [toDocs] : []), more));
    box.replaceChildren(element("div", { class: "autokw-lookup-fields" }, input, ...(full ? [kind, folder, folders] : [])), panel);
    if (asked.get("kind")) kind.append(new Option(asked.get("kind"), asked.get("kind"), true, true));

    let shown, reach, selected = -1, latest = 0, pending;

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
      let described = [], message;
      try {
        await loadReader();
        if (turn !== latest) return;
        const query = new search.Search(reader, input.value, kind.value, folder.value, reach * reader.rules.nameBytes);
        const hits = await query.candidates();
        const { complete } = query;
        if (turn !== latest) return;
        described = await Promise.all(hits.slice(0, shown).map((hit) => query.describe(hit)));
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
      list.replaceChildren(...described.map((hit, at) => option(hit, `${id}-${at}`, root)));
      status.textContent = message;
      select(0);
      open(input.value.trim() !== "" && Boolean(full || box.contains(document.activeElement)));
      box.setAttribute("aria-busy", false);
    }

    function ask() {
      const fields = Object.entries({ q: input.value, kind: kind.value, folder: folder.value });
      const query = new URLSearchParams(fields.filter(([name, value]) => value || (name === "folder" && box.dataset.folder)));
      [shown, reach] = [full ? PAGE_HITS : COMPACT_HITS, 1];
      pending = answer();
      toDocs.href = `${docsSearch}?${new URLSearchParams({ q: input.value })}`;
      if (isOwnPage) history.replaceState(null, "", `?${query}${location.hash}`);
      if (!full) more.href = `${page}?${query}`;
    }

    input.addEventListener("input", ask);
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
      [shown, reach] = [shown + 2 * PAGE_HITS, reach * 4];
      pending = answer();
    });
    loadReader().then(({ rules }) => {
      const kinds = rules.presentKinds.filter((name) => name !== kind.value);
      kind.append(...kinds.map((name) => new Option(name, name)));
    }, () => {}); // A query reports the failure.
    folder.addEventListener("focus", async () => {
      for (const file of (await loadReader()).files.values()) {
        if (file.kind === "folder") folders.append(new Option(file.path));
      }
    }, { once: true });
    if (input.value) ask();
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
