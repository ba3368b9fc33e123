// Compile a Vue or Svelte file to TypeScript with its framework's own compiler, for the TypeScript oracle.
const fs = require("fs");

const COMPILERS = {
  vue(source, filename) {
    const sfc = require("@vue/compiler-sfc");
    sfc.registerTS(() => require("typescript"));
    const { descriptor } = sfc.parse(source, { filename });
    const { content, map } = sfc.compileScript(descriptor, { id: filename, inlineTemplate: true });
    return { code: content, map };
  },
  svelte: (source, filename) => require("svelte2tsx").svelte2tsx(source, { filename, isTsFile: true }),
};

// The code, and a function from a name's place in it to its line in the file, or to 0 if the compiler made it up.
exports.compile = (file) => {
  const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
  const source = fs.readFileSync(file, "utf8");
  try {
    const { code, map } = COMPILERS[file.split(".").pop()](source, file);
    const [trace, lines] = [new TraceMap(map), source.split("\n")];
    const lineOf = (name, { line, character }) => {
      const found = originalPositionFor(trace, { line: line + 1, column: character });
      return lines[found.line - 1]?.includes(name, found.column) ? found.line : 0;
    };
    return { code, lineOf };
  } catch {
    return { code: "export default {}", lineOf: () => 0 };
  }
};
