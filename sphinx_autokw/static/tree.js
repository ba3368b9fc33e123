/* The tree of files, drawn a folder at a time from data that all pages share. */
(() => {
  "use strict";

  const { root, load, element } = window.autokw;

  /** Fills `holder` with the tree, open at the file or folder `here`. */
  async function drawTree(holder, here) {
    async function listOf(folder, rows) {
      rows ??= (await load("tree", `/${folder}`)) ?? [];
      const list = element("ul");
      for (const item of await Promise.all(rows.map((row) => itemOf(folder, row, rows.length === 1)))) list.append(item);
      return list;
    }

    async function itemOf(folder, [name, address, rows], isAlone) {
      const path = folder ? `${folder}/${name}` : name;
      const link = element("a", { href: new URL(address, root), title: name }, name);
      if (path === here) link.setAttribute("aria-current", "page");
      if (rows === undefined) return element("li", {}, link);

      const button = element("button", { type: "button", "aria-expanded": false, "aria-label": `${name} folder` });
      const item = element("li", { class: "autokw-branch" }, button, link);
      let list;
      async function toggle() {
        const opens = button.getAttribute("aria-expanded") === "false";
        button.setAttribute("aria-expanded", opens);
        list ??= listOf(path, rows);
        item.append(await list);
      }
      button.addEventListener("click", toggle);
      if (isAlone || `${here}/`.startsWith(`${path}/`)) await toggle();
      return item;
    }

    holder.replaceChildren(await listOf(""));
  }

  /** Left and right close and open the folder of the row that has the focus. */
  function foldByKey(event) {
    const wanted = { ArrowLeft: "false", ArrowRight: "true" }[event.key];
    const item = event.target.closest("li");
    if (!wanted || !item || event.altKey || event.metaKey) return;
    event.preventDefault();
    const button = item.querySelector(":scope > button");
    if (button && button.getAttribute("aria-expanded") !== wanted) {
      button.click();
    } else if (event.key === "ArrowLeft") {
      item.parentElement.closest("li")?.querySelector("a").focus();
    }
  }

  Object.assign(window.autokw, { drawTree, foldByKey });
})();
