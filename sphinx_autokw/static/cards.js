/* The card over a linked name in a listing: its signature, its summary and how many files use it. */
(() => {
  "use strict";

  const { root, load, element } = window.autokw;
  const NAMES = ".autokw-listing a:not(.autokw-number)";
  const DELAY = 200;
  const MARGIN = 8;
  /** What this page shows of the map: its own file, or those that directives embed, each with its ids' prefix. */
  const shown = [...document.querySelectorAll("[data-address]:is(.autokw, .autokw-bar)")].map(({ dataset }) => dataset);
  const card = element("div", { id: "autokw-card", class: "autokw autokw-card", role: "tooltip" });
  let owner = null;
  let isTabbing = false;
  let timer;

  /** The address of the page that has a link's card, from the site's root, and the card's key. */
  function cardOf(link) {
    const keyAfter = (prefix) => /^(?:def|use)-(.*)/.exec(link.hash.slice(1 + prefix.length))?.[1];
    if (link.getAttribute("href").startsWith("#")) {
      const own = shown.find(({ prefix = "" }) => link.hash.startsWith(`#${prefix}`) && keyAfter(prefix));
      return [own?.address, keyAfter(own?.prefix ?? "")];
    }
    const [address] = link.href.split("#");
    return [address.startsWith(root.href) && address.slice(root.href.length), keyAfter("") ?? ""];
  }

  const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

  function usage([files, testFiles]) {
    const users = [];
    if (files) users.push(counted(files, "other file"));
    if (testFiles) users.push(counted(testFiles, "test file"));
    return users.length ? `Used by at least ${users.join(" and ")}` : "No user found in other files";
  }

  async function show(link) {
    owner = link;
    const [page, key] = cardOf(link);
    const cards = page && (await load("cards", page));
    if (owner !== link || !cards || !Object.hasOwn(cards, key)) return;
    const [kind, name, signature, summary, users, constructor] = cards[key];
    const head = [element("span", { class: "autokw-muted" }, kind), " ", element("strong", {}, name), signature];
    card.replaceChildren(element("div", { class: "autokw-signature" }, ...head));
    if (constructor) card.append(element("p", { class: "autokw-signature" }, constructor));
    if (summary) card.append(element("p", {}, summary));
    if (users) {
      const forms = /^\d+-/.test(key) ? ", in any of its forms" : "";
      card.append(element("p", { class: "autokw-muted" }, usage(users) + forms));
    }
    card.style.color = getComputedStyle(link.closest(".autokw")).color;
    document.body.append(card);
    link.setAttribute("aria-describedby", card.id);
    place();
  }

  function place() {
    if (!card.isConnected) return;
    const name = owner.getBoundingClientRect();
    card.style.left = 0;
    const { width, height } = card.getBoundingClientRect();
    const fitsBelow = name.bottom + height + MARGIN < window.innerHeight;
    const furthest = document.documentElement.clientWidth - width - MARGIN;
    card.style.left = `${Math.max(MARGIN, Math.min(name.left, furthest))}px`;
    card.style.top = `${fitsBelow ? name.bottom + 4 : name.top - height - 4}px`;
  }

  function hide() {
    clearTimeout(timer);
    owner?.removeAttribute("aria-describedby");
    owner = null;
    card.remove();
  }

  function turnTo(link) {
    hide();
    if (link) show(link);
  }

  // The delay lets the pointer cross other names, and reach the card to select its text.
  document.addEventListener("mouseover", ({ target }) => {
    const link = target.closest(NAMES);
    clearTimeout(timer);
    if (link === owner || card.contains(target)) return;
    if (link || owner !== document.activeElement) timer = setTimeout(turnTo, DELAY, link);
  });
  // A link to a definition gives it the focus too, and its card would hide the code that the reader came for.
  document.addEventListener("focusin", ({ target }) => {
    turnTo(isTabbing || !target.matches(":target") ? target.closest(NAMES) : null);
  });
  document.addEventListener("focusout", () => card.matches(":hover") || hide());
  document.addEventListener("keydown", ({ key }) => {
    isTabbing = key === "Tab";
    if (key === "Escape") hide();
  });
  document.addEventListener("scroll", place, { capture: true, passive: true });
  window.addEventListener("hashchange", hide);
})();
