/* In Sphinx's own search, a generated page comes after a hand-written one that matches as well. */
(() => {
  "use strict";

  if (typeof Scorer === "undefined") return;
  const { prefix } = document.currentScript.dataset;
  const usual = Scorer.score?.bind(Scorer) ?? ((result) => result[4]);
  // A word of our titles then counts for just less than a word in someone's text.
  Scorer.score = (result) => usual(result) * (result[0].startsWith(prefix) ? 0.3 : 1);
})();
