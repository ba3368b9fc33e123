/* Finds what a path, a traceback or a test's id points to. The twin of index/search/places.py. */
(() => {
  "use strict";

  const search = window.autokwSearch;
  const PLACE_SCORE = 3000, BARE_FOLDER_SCORE = 1090;
  const TRACEBACK = /File "([^"]+)", line ([0-9]{1,9})/g;
  const WITH_LINE = /(?<![^ "'(<[])([^ "'(<[]+?)(?::|#L|\()([0-9]{1,9})(?![0-9A-Za-z])/g;
  const TEST_ID = /(?<![^ "':])([^ "':]+\.[A-Za-z]+)::([^ [(]+)/g;
  const INSTALLED = /^.*\/(?:site-packages|dist-packages|node_modules)\//;
  const PACKAGE_FILE = /\/(?:__init__|index|mod)\.[a-z]+$/;
  const SUFFIX = /\.[^./]+$/;

  async function placeHits(reader, text) {
    for (const place of readings(text)) {
      const found = files(reader, place.path);
      if (found.length) return Promise.all(found.map((file) => hit(reader, file, place)));
    }
    if (text.includes(" ") || !/[./]/.test(text)) return [];
    return Promise.all(modules(reader, text).map((file) => hit(reader, file, { path: file.path })));
  }

  function readings(text) {
    const atLine = ([, path, line]) => ({ path, line: Number(line) });
    const frames = [...text.matchAll(TRACEBACK)].map(atLine);
    const testIds = [...text.matchAll(TEST_ID)].map(([, path, name]) => ({ path, name }));
    const lines = [...text.matchAll(WITH_LINE)].map(atLine).filter(({ path }) => path.includes("."));
    const whole = [{ path: text.replace(/^["'`]+|["'`]+$/g, "") }, ...[...text.matchAll(/^(.+):([0-9]{1,9})$/g)].map(atLine)];
    return [...whole, ...frames.reverse(), ...testIds, ...lines].slice(0, 40);
  }

  function files(reader, written) {
    written = written.replaceAll("\\", "/");
    const path = written.replace(INSTALLED, "");
    const parts = path.split("/").filter((part) => !["", ".", ".."].includes(part));
    if (!parts.length) return [];
    let best = 0, found = [];
    for (const file of reader.files.values()) {
      if (!file.path.endsWith(parts.at(-1))) continue;
      const own = file.path.split("/");
      let shared = 0;
      while (shared < Math.min(own.length, parts.length) && own.at(-1 - shared) === parts.at(-1 - shared)) shared++;
      const isElsewhere = path === written && (shared === own.length || shared >= 2);
      if (shared !== parts.length && !isElsewhere) continue;
      let rank = 2 * shared;
      if (shared === own.length && parts.length > 1) rank += 1;
      if (rank > best) [best, found] = [rank, []];
      if (rank === best) found.push(file);
    }
    return found;
  }

  function modules(reader, name) {
    const ending = `/${name.replaceAll(".", "/")}`;
    const last = ending.split("/").at(-1);
    return [...reader.files.values()].filter((file) => file.kind !== "folder" && file.path.includes(last)
      && `/${file.path}`.replace(PACKAGE_FILE, ".x").replace(SUFFIX, "").endsWith(ending));
  }

  async function hit(reader, file, place) {
    const score = PLACE_SCORE + file.weight;
    if (file.kind === "folder") {
      const isPath = /[/\\]/.test(place.path);
      return search.candidate(file, "place", isPath ? score : BARE_FOLDER_SCORE + file.weight, { kind: "folder", exact: true });
    }
    if (place.line) return search.candidate(file, "place", score, { line: place.line, exact: true });
    if (place.name) {
      const wanted = place.name.replaceAll("::", ".");
      const { postings } = await reader.names([reader.lettersOf(wanted.split(".").at(-1))], true, 2 * reader.rules.nameBytes);
      for (const posting of postings.filter((each) => each.startsWith(file.id))) {
        const entry = posting.slice(search.ID_LENGTH);
        const [term, context] = search.termAndContext(entry);
        if (![wanted, `.${wanted}`].includes(`${context}.${term}`.replaceAll("::", "."))) continue;
        return search.candidate(file, "place", score, { kind: reader.rules.kinds[parseInt(entry[0], 36)], entry, exact: true });
      }
    }
    return search.candidate(file, "place", score, { kind: "file", exact: !place.name });
  }

  Object.assign(search, { placeHits });
})();
