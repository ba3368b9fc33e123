// For collected.py: notes the line that makes each of Mocha's tests. Those without a body run nothing.
const { Suite } = require(require.resolve("mocha", { paths: [process.cwd()] }));
const addTest = Suite.prototype.addTest;
const places = [];
Suite.prototype.addTest = function (test) {
  const frames = [...new Error().stack.matchAll(/(\/[^\s():]+):(\d+):\d+/g)];
  const [, file, line] = frames.find(([, path]) => path !== __filename && !path.includes("node_modules"));
  if (test.fn) places.push({ file, line: Number(line), collected_in: test.file });
  return addTest.call(this, test);
};
process.on("exit", () => require("fs").writeFileSync(process.env.COLLECTED, JSON.stringify(places)));
