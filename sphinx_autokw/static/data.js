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

  /** Gives the data of a key, or nothing if the site has none. */
  function load(folder, key) {
    if (!requests.has(key)) {
      requests.set(key, new Promise((resolve) => {
        const script = element("script", { src: new URL(`${folder}/${scriptName(key)}`, assets) });
        script.onload = () => resolve(arrived.get(key));
        script.onerror = () => {
          requests.delete(key);
          resolve();
        };
        document.head.append(script);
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

  window.autokw = { root: new URL("../../", assets), load, element };
})();
