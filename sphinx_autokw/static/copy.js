/* A button that copies a shell command. */
(() => {
  "use strict";

  const { element } = window.autokw;
  const SHOWN = 1500;
  // A page that is served over plain HTTP has no clipboard.
  if (!navigator.clipboard) return;

  for (const block of document.querySelectorAll(".autokw-command")) {
    const button = element("button", { type: "button", class: "autokw-copy", "aria-live": "polite" }, "Copy");
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(block.querySelector("pre").textContent);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), SHOWN);
    });
    block.append(button);
  }
})();
