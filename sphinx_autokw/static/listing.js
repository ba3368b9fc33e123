/* Line numbers as links, and ranges of lines such as #L10-L20. A single line needs no script. */
(() => {
  "use strict";

  const { element } = window.autokw;
  const LINES = /^(.*?L)(\d+)(?:-L(\d+))?$/;
  const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };
  const fragment = () => location.hash.slice(1);
  let marked = [];

  /** One number at a time is a stop for the Tab key, and the arrow keys lead to the others. */
  function addNumbers(listing) {
    const lines = [...listing.children];
    const model = element("a", { class: "autokw-number", tabindex: -1 });
    const numbers = lines.map((line, index) => {
      const number = model.cloneNode();
      number.setAttribute("href", `#${line.id}`);
      number.setAttribute("aria-label", `Line ${index + 1}`);
      line.prepend(number);
      return number;
    });
    listing.classList.add("autokw-numbered");
    listing.style.setProperty("--autokw-digits", String(lines.length).length);

    let stop = numbers[0];
    stop.tabIndex = 0;
    function focus(number) {
      stop.tabIndex = -1;
      stop = number;
      stop.tabIndex = 0;
      stop.focus();
    }

    listing.addEventListener("mousedown", (event) => {
      // It would select the text in between.
      if (event.shiftKey && event.target.matches(".autokw-number")) event.preventDefault();
    });
    listing.addEventListener("click", (event) => {
      if (!event.target.matches(".autokw-number") || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      choose(event.target.parentElement, event.shiftKey);
      focus(event.target);
    });
    listing.addEventListener("keydown", (event) => {
      if (!event.target.matches(".autokw-number")) return;
      if (event.key in STEPS) {
        const index = numbers.indexOf(event.target) + STEPS[event.key];
        focus(numbers[Math.max(0, Math.min(index, numbers.length - 1))]);
      } else if (event.key === "Enter") {
        choose(event.target.parentElement, event.shiftKey);
        focus(event.target);
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  /** Put a line, or the range up to it, in the address. The page stays where it is. */
  function choose(line, extend) {
    const [, prefix, number] = LINES.exec(line.id);
    const before = LINES.exec(fragment());
    let hash = line.id;
    if (extend && before?.[1] === prefix && before[2] !== number) {
      hash = `${prefix}${Math.min(before[2], number)}-L${Math.max(before[2], number)}`;
    }
    const { scrollX: left, scrollY: top } = window;
    // Unlike the history's own methods, this moves `:target`.
    location.replace(`#${hash}`);
    window.scrollTo({ left, top, behavior: "instant" });
    markRange();
  }

  function markRange() {
    for (const line of marked) line.classList.remove("autokw-chosen");
    marked = [];
    const [, prefix, first, last] = LINES.exec(fragment()) ?? [];
    if (!last) return;
    let line = document.getElementById(prefix + Math.min(first, last));
    while (line?.matches(".autokw-listing pre > span") && marked.length <= Math.abs(last - first)) {
      line.classList.add("autokw-chosen");
      marked.push(line);
      line = line.nextElementSibling;
    }
  }

  /** A link may name a definition without its outer namespaces, where only one fits. */
  function completeName() {
    const [, kind, name] = /^(def-|use-)(.+)/.exec(fragment()) ?? [];
    if (!name || document.getElementById(kind + name)) return;
    const fitting = document.querySelectorAll(`[id^="${kind}"][id$="::${CSS.escape(name)}"]`);
    const own = [...fitting].filter(({ id }) => !/^...-\d+-/.test(id));
    if (own.length === 1) location.replace(`#${own[0].id}`);
  }

  /** Not every browser opens the folds round a target, and none knows where a range is. */
  function reveal() {
    const chosenHere = marked[0];
    completeName();
    markRange();
    const target = marked[0] ?? document.getElementById(fragment());
    // On a return, `place.js` knows better where the reader was.
    if (!target?.closest(".autokw") || history.state?.autokwPlace) return;
    let hasMoved = marked.length > 0 && marked[0] !== chosenHere;
    for (let fold; (fold = target.closest("details:not([open])")); hasMoved = true) fold.open = true;
    if (hasMoved) target.scrollIntoView({ behavior: "instant" });
  }

  document.querySelectorAll(".autokw-listing pre").forEach(addNumbers);
  window.addEventListener("hashchange", reveal);
  reveal();
})();
