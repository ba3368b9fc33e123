/* Back and Forward return to the reader's place. A browser keeps only the offset, which depends on the folds. */
(() => {
  "use strict";

  const PAUSE = 200;
  const folds = [...document.querySelectorAll(".autokw details, .autokw-more input")];
  const switchOf = (fold) => (fold.matches("input") ? "checked" : "open");
  let timer;

  function save() {
    clearTimeout(timer);
    const open = folds.flatMap((fold, index) => (fold[switchOf(fold)] ? [index] : []));
    history.replaceState({ ...history.state, autokwPlace: { open, top: window.scrollY } }, "");
  }

  function saveSoon() {
    clearTimeout(timer);
    // While the page loads, the text still moves, and its offset must not replace the one to return to.
    if (document.readyState === "complete") timer = setTimeout(save, PAUSE);
  }

  function restore() {
    clearTimeout(timer);
    const place = history.state?.autokwPlace;
    if (!place) return;
    const open = new Set(place.open);
    folds.forEach((fold, index) => (fold[switchOf(fold)] = open.has(index)));
    window.scrollTo({ top: place.top, behavior: "instant" });
  }

  document.addEventListener("click", ({ target }) => target.closest("a") && save(), true);
  for (const type of ["scroll", "toggle", "change"]) {
    document.addEventListener(type, saveSoon, { capture: true, passive: true });
  }
  // A theme's scripts and fonts may still move the text until the page has loaded.
  for (const type of ["popstate", "load"]) window.addEventListener(type, restore);
  restore();
})();
