/* Sphinx's own search leads on to the look-up, and puts a generated page after a hand-written one. */
(() => {
  "use strict";

  const { prefix, lookup } = document.currentScript.dataset;
  const query = new URLSearchParams(location.search).get("q")?.trim();
  const link = document.createElement("a");
  link.href = query ? `${lookup}?${new URLSearchParams({ query })}` : lookup;
  link.textContent = query ? `Search the code for “${query}”` : "Search the code";
  const offer = document.createElement("p");
  offer.className = "autokw-to-lookup";
  offer.append(link, ": its definitions, text, messages and files.");
  document.getElementById("search-results")?.before(offer);

  if (typeof Search !== "undefined") {
    // The excerpt of one of our pages is from its overview, since its first words are only its navigation.
    const textOf = Search.htmlToText;
    Search.htmlToText = (html, anchor) => {
      const page = new DOMParser().parseFromString(html, "text/html");
      if (!page.querySelector(".autokw-bar")) return textOf(html, anchor);
      for (const mark of page.querySelectorAll("#overview .autokw-line")) mark.remove();
      return [...page.querySelectorAll("#overview p:not(.rubric)")].map((each) => each.textContent).join(" ");
    };
  }

  if (typeof Scorer === "undefined") return;
  const usual = Scorer.score?.bind(Scorer) ?? ((result) => result[4]);
  // A word of our titles then counts for just less than a word in someone's text.
  Scorer.score = (result) => usual(result) * (result[0].startsWith(prefix) ? 0.3 : 1);
})();
