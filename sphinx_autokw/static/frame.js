/* The side panel of a generated page, with the file tree and the page's outline, and the bar at its top. */
(() => {
  "use strict";

  const { element, drawTree, foldByKey } = window.autokw;
  const bar = document.querySelector(".autokw-bar");
  if (!bar) return;

  /** Where the panel goes in each theme's sidebar. In any other theme it is a drawer, as on a phone. */
  const DOCKS = [
    [".site-side", "beforeend"],
    [".sidebar-drawer .sidebar-scroll", "afterbegin"],
    [".bd-sidebar-primary", "afterbegin"],
    [".wy-menu-vertical", "beforebegin"],
    [".sphinxsidebarwrapper > h1.logo", "afterend"],
    [".sphinxsidebarwrapper", "afterbegin"],
  ];
  const wide = matchMedia("(min-width: 64.01em)");
  const tree = element("div", { class: "autokw-rows autokw-tree" });
  const outline = element("div", { class: "autokw-rows autokw-outline" });
  const panel = element("div", { class: "autokw-side" }, pane("Files", tree));
  const drawer = element("dialog", { class: "autokw autokw-drawer", "aria-label": "Files and outline" });
  const opener = element("button", { type: "button", "aria-haspopup": "dialog" }, "Files");

  function pane(title, rows) {
    rows.addEventListener("keydown", moveByKey);
    rows.addEventListener("focusin", ({ target }) => makeTabStop(rows, target));
    const heading = element("div", { class: "autokw-pane-title" }, title);
    return element("nav", { class: "autokw-pane", "aria-label": title }, heading, rows);
  }

  /** A pane is one stop for the Tab key, however many rows it has. The arrow keys lead to the others. */
  function makeTabStop(rows, stop) {
    for (const each of rows.querySelectorAll("a, button")) each.tabIndex = each === stop ? 0 : -1;
  }

  function moveByKey(event) {
    const links = [...event.currentTarget.querySelectorAll("a")].filter((link) => link.offsetParent);
    const at = links.indexOf(event.target.closest("li")?.querySelector("a"));
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: links.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    links[to]?.focus();
  }

  function showCurrent() {
    const current = tree.querySelector("[aria-current]");
    makeTabStop(tree, current ?? tree.querySelector("a"));
    if (!current) return;
    const below = current.getBoundingClientRect().top - tree.getBoundingClientRect().top;
    tree.scrollTop += below - tree.clientHeight / 2;
  }

  /** The entries of the analysis, but for values that are folded away, or the headings of a document. */
  function drawOutline() {
    const entries = "#analysis :is(.autokw-entry:not(.autokw-form, details *), .autokw-entry.autokw-code)";
    const list = element("ul");
    for (const each of document.querySelectorAll(`${entries}, #analysis li[class^=autokw-depth] > a`)) {
      const name = each.querySelector(".autokw-signature strong") ?? each;
      const href = each.id ? `#${each.id}` : each.getAttribute("href");
      if (!href) continue;
      const link = element("a", { href, title: name.textContent }, name.textContent);
      list.append(element("li", { class: `autokw-depth-${depthOf(each.id ? each : each.parentNode)}` }, link));
    }
    if (!list.children.length) return;
    outline.append(list);
    makeTabStop(outline, list.querySelector("a"));
    panel.append(pane("Outline", outline));
  }

  function depthOf(entry) {
    const [, given] = /autokw-depth-(\d)/.exec(entry.className) ?? [];
    if (given) return given;
    const owner = entry.parentElement.closest(".autokw-members");
    return owner ? Math.min(depthOf(owner) + 1, 3) : 0;
  }

  /** Marks the section that is being read. In the source, the outline leads to the source. */
  function followScrolling() {
    const links = [...bar.querySelectorAll("div > a")];
    let current;
    function update() {
      const edge = Math.max(bar.getBoundingClientRect().bottom + 60, 0);
      const hasBegun = (link) => document.querySelector(link.hash).getBoundingClientRect().top < edge;
      const isAtEnd = window.scrollY > 0 && window.scrollY + innerHeight >= document.body.scrollHeight - 2;
      const link = isAtEnd ? links.at(-1) : (links.findLast(hasBegun) ?? links[0]);
      if (link === current) return;
      current?.removeAttribute("aria-current");
      link.setAttribute("aria-current", "location");
      link.parentElement.scrollLeft = link.offsetLeft - link.parentElement.clientWidth / 2;
      current = link;
      const inSource = link.hash === "#source" && document.querySelector(".autokw-listing");
      for (const row of outline.querySelectorAll("a")) {
        row.setAttribute("href", row.hash.replace(/^#(use|def)-/, inSource ? "#def-" : "#use-"));
      }
    }
    document.addEventListener("scroll", update, { passive: true });
    update();
  }

  /** The bar sticks below whatever the theme keeps at the top of the window, and targets stop below the bar. */
  function followHeader() {
    const headers = [...document.querySelectorAll("header, nav, [class*=header], [class*=navbar]")].filter(
      (each) => !each.closest("#autokw, .autokw-side") && !each.contains(bar),
    );
    function bottomOf(header) {
      const { position, top } = getComputedStyle(header);
      const { left, right, height } = header.getBoundingClientRect();
      const middle = bar.getBoundingClientRect().left + bar.offsetWidth / 2;
      const bottom = parseFloat(top) + height;
      const isAbove = ["sticky", "fixed"].includes(position) && left < middle && middle < right;
      return isAbove && height && bottom < innerHeight / 2 ? Math.floor(bottom) : 0;
    }
    function measure() {
      const { style } = document.documentElement;
      style.setProperty("--autokw-header", `${Math.max(0, ...headers.map(bottomOf))}px`);
      style.setProperty("--autokw-bar", `${bar.offsetHeight}px`);
    }
    const observer = new ResizeObserver(measure);
    for (const each of [bar, ...headers]) observer.observe(each);
    measure();
  }

  /** A theme may scroll its sidebar to its own current entry, which lies below the panel. */
  function keepPanelInSight() {
    for (let holder = panel.parentElement; holder !== document.body; holder = holder.parentElement) {
      const hidden = holder.getBoundingClientRect().top - panel.getBoundingClientRect().top;
      if (hidden > 0) holder.scrollTo({ top: holder.scrollTop - hidden, behavior: "instant" });
    }
  }

  function placePanel() {
    const [selector, position] = DOCKS.find(([each]) => document.querySelector(each)) ?? [];
    const isDocked = Boolean(selector && wide.matches);
    opener.hidden = isDocked;
    if (isDocked) {
      drawer.close();
      document.querySelector(selector).insertAdjacentElement(position, panel);
    } else {
      drawer.append(panel);
    }
    showCurrent();
  }

  function addDrawer() {
    drawer.append(element("button", { type: "button", class: "autokw-close", "aria-label": "Close" }, "×"));
    drawer.addEventListener("click", ({ target }) => {
      if (target === drawer || target.matches("a, .autokw-close")) drawer.close();
    });
    opener.addEventListener("click", () => {
      drawer.showModal();
      showCurrent();
    });
    bar.prepend(opener);
    bar.after(drawer);
  }

  tree.addEventListener("keydown", foldByKey);
  addDrawer();
  drawOutline();
  placePanel();
  wide.addEventListener("change", placePanel);
  followHeader();
  followScrolling();
  window.addEventListener("load", keepPanelInSight);
  drawTree(tree, bar.dataset.path).then(showCurrent);
})();
