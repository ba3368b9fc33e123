/* Loads the shared data that render/site_data.py writes, and makes elements. The other scripts build on it. */
(() => {
  "use strict";

  const MODULUS = 0x9e3779b97f4a7c55n;
  const assets = new URL(".", document.currentScript.src);
  const arrived = new Map();
  const requests = new Map();

  window.autokwData = (key, data) => arrived.set(key, data);

  function scriptName(key) {
    const bytes = new TextEncoder().encode(key);
    return `${bytes.reduce((sum, byte) => (sum * 256n + BigInt(byte)) % MODULUS, 0n).toString(16)}.js`;
  }

  /** Runs a script under the assets' folder. Says whether it was there. */
  function run(path) {
    return new Promise((resolve) => {
      const script = element("script", { src: new URL(path, assets) });
      script.onload = script.onerror = (event) => {
        script.remove();
        resolve(event.type === "load");
      };
      document.head.append(script);
    });
  }

  let version;

  /** Runs a script of the site's latest build. Only the file that names that build is loaded past the cache. */
  async function runLatest(path) {
    version ??= run(`version/data.js?t=${Date.now()}`).then(() => arrived.get("?version") ?? Date.now());
    return run(`${path}?v=${await version}`);
  }

  /** Gives the data of a key, or nothing if the site has none. */
  function load(folder, key) {
    if (!requests.has(key)) {
      requests.set(key, runLatest(`${folder}/${scriptName(key)}`).then((isThere) => {
        if (!isThere) requests.delete(key);
        return arrived.get(key);
      }));
    }
    return requests.get(key);
  }

  /** A child that is a string stays text. */
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  window.autokw = { root: new URL("../../", assets), load, runLatest, element };
})();
