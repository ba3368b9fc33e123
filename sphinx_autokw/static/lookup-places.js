/* Finds what a path, a traceback or a test's id points to. The twin of index/search/places.py. */
(() => {
  "use strict";

  const search = window.autokwSearch;

  function placesIn({ rules }, text) {
    const [frames, others] = rules.FRAMES.map((pattern) =>
      search.matches(pattern, text).map(([, path, line = 0, name = ""]) => ({ path, line: Number(line), name })));
    if (others.some(({ name }) => name)) others.reverse();
    const tests = search.matches(rules.TEST_ID, text).map(([, path, name]) => ({ path, line: 0, name }));
    const all = [...frames.reverse(), ...tests, ...others];
    return [...new Map(all.map((place) => [JSON.stringify(place), place])).values()];
  }

  function placeHits(reader, text) {
    const hits = (files, place, match) => Promise.all(files.map((file) => hit(reader, file, place ?? file, match)));
    const withLine = search.matches("^(.+):([0-9]{1,9})$", text).map(([, path, line]) => ({ path, line: Number(line) }));
    const wholes = [{ path: text.replace(/^["'`]+|["'`]+$/g, "") }, ...withLine];
    const inside = placesIn(reader, text).filter(({ line, name }) => line || (name && text.includes(`::${name}`)));
    for (const place of [...wholes, ...inside].slice(0, reader.rules.MAX_FRAMES)) {
      const files = filesAt(reader, place.path);
      if (files.length) return hits(files, place, "place");
    }
    if (text.includes(" ") || !/[./]/.test(text)) return [];
    const ending = `/${text.replaceAll(".", "/")}`, last = search.nameOf(ending), all = [...reader.files.values()];
    const suffix = new RegExp(reader.rules.MODULE_ENDING);
    const modules = all.filter(({ kind, path }) => kind !== "folder" && path.includes(last) && `/${path}`.replace(suffix, "").endsWith(ending));
    if (modules.length) return hits(modules, null, "place");
    const typed = wholes.at(-1).path.replace(/^\/+|\/+$/g, ""), depth = typed.split("/").length;
    const mayBe = (path) => path.endsWith(typed.slice(-2)) || path.includes(typed.slice(0, -3));
    const slips = all.filter(({ path }) => mayBe(path) && search.isOneSlip(typed, path.split("/").slice(-depth).join("/")));
    return hits(slips, wholes.at(-1), "spelling");
  }

  function filesAt(reader, written) {
    written = written.replaceAll("\\", "/");
    const path = written.replace(new RegExp(reader.rules.INSTALLED), "");
    const parts = path.split("/").filter((part) => !["", ".", ".."].includes(part));
    const ranked = (parts.length ? reader.named(parts.at(-1)) : []).map((file) => {
      const own = file.path.split("/");
      let shared = 0;
      while (shared < Math.min(own.length, parts.length) && own.at(-1 - shared) === parts.at(-1 - shared)) shared++;
      const fits = shared === parts.length || (path === written && (shared === own.length || shared >= 2));
      return { file, rank: fits ? 2 * shared + (shared === own.length && parts.length > 1) : 0 };
    });
    const best = Math.max(1, ...ranked.map(({ rank }) => rank));
    return ranked.filter(({ rank }) => rank === best).map(({ file }) => file);
  }

  async function hit(reader, file, place, match) {
    const scores = reader.rules.NAME_SCORES, dotted = (name) => name.replaceAll("::", ".");
    const isBare = file.kind === "folder" && !/[/\\]/.test(place.path);
    const score = (isBare ? scores.bare_folder : scores[match === "spelling" ? "path_slip" : "place"]) + file.weight;
    const whole = { file, match, score, kind: file.kind === "folder" ? "folder" : "file", name: search.nameOf(file.path) };
    if (file.kind === "folder" || !(place.line || place.name)) return whole;
    if (place.line) return reader.atLine(file, match, score, place.line);
    const named = (await reader.searchable(file)).definitions.find(({ name }) => dotted(name) === dotted(place.name));
    return named ? { ...whole, kind: named.kind, name: named.name } : whole;
  }

  Object.assign(search, { filesAt, placeHits, placesIn });
})();
