// Print what the TypeScript compiler takes each name in a TypeScript or JavaScript project to mean.
// node oracle_typescript.cjs ROOT [TSCONFIG]
const path = require("path");
const ts = require("typescript");
const { compile } = require("./components.cjs");

const root = path.resolve(process.argv[2]);
const suffixes = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const filesWith = (endings) => ts.sys.readDirectory(root, endings, ["**/node_modules", "dist"]);
// The compiler looks for `A.vue` at `A.vue.ts`.
const components = new Map(filesWith([".vue", ".svelte"]).map((file) => [file + ".ts", compile(file)]));
const files = new Set([...filesWith(suffixes), ...components.keys()]);
const { fileExists, readFile } = ts.sys;
ts.sys.fileExists = (file) => components.has(file) || fileExists(file);
ts.sys.readFile = (file) => components.get(file)?.code ?? readFile(file);
const options = compilerOptions();
const host = { ...ts.createCompilerHost(options), resolveModuleNameLiterals };
const program = ts.createProgram([...files], options, host);
const checker = program.getTypeChecker();

function compilerOptions() {
  const file = path.resolve(root, process.argv[3] ?? "tsconfig.json");
  const config = ts.readConfigFile(file, ts.sys.readFile).config ?? {};
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path.dirname(file));
  const defaults = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve };
  // Packages of types installed beside the compiler tell which names belong to Node or a test runner.
  const typeRoots = [root + "/node_modules/@types", path.join(require.resolve("typescript"), "../../../@types")];
  return { ...defaults, ...options, allowJs: true, typeRoots, types: undefined };
}

// A script runs the script that it imports, where the compiler would read the declaration file beside that.
function resolveModuleNameLiterals(literals, importer, _reference, _options, source) {
  return literals.map((literal) => {
    const mode = ts.getModeForUsageLocation(source, literal, options);
    const found = ts.resolveModuleName(literal.text, importer, options, ts.sys, undefined, undefined, mode);
    const script = found.resolvedModule?.resolvedFileName.replace(/\.d\.([cm]?)ts$/, ".$1js");
    if (!/\.[cm]?jsx?$/.test(importer) || !files.has(script)) return found;
    return { resolvedModule: { resolvedFileName: script, extension: path.extname(script) } };
  });
}

function placeOf(node) {
  const file = node.getSourceFile();
  const [name, position] = [path.relative(root, file.fileName), file.getLineAndCharacterOfPosition(node.getStart())];
  const component = components.get(file.fileName);
  return component ? [name.slice(0, -3), component.lineOf(node.getText(), position)] : [name, position.line + 1];
}

// Whether a node is the block into which a component's compiler has put its script.
function isSetup(node) {
  const maker = ts.isBlock(node) ? node.parent : node;
  if (!components.has(node.getSourceFile().fileName) || !maker.name) return false;
  return ["setup", "$$render"].includes(maker.name.getText()) && !placeOf(maker.name)[1];
}

// The component whose default export a symbol is.
function componentOf(real) {
  const file = real.declarations?.[0]?.getSourceFile();
  const exported = components.has(file?.fileName) && checker.getSymbolAtLocation(file)?.exports.get("default");
  return exported && follow(exported).real === real && [placeOf(file)[0], 1];
}

const nameOf = (declaration) => ts.getNameOfDeclaration(declaration) ?? declaration;
const inProject = (node) => files.has(node.getSourceFile().fileName);
const isExports = (node) => /^(module\.)?exports\b/.test(node.getText());
const placesOf = (declarations) => declarations.filter(inProject).map((one) => placeOf(nameOf(one)));

const assignmentOf = (declaration) => [declaration, declaration.parent].find((one) => one && ts.isBinaryExpression(one));

// The symbol that `{ name }`, `exports.name = ...` or `await import()` hands on, if the declaration only renames it.
function handedOn(declaration) {
  const loaded = ts.isBindingElement(declaration) && declaration.parent.parent.initializer;
  if (loaded && /^await import\(/.test(loaded.getText())) {
    return checker.getTypeAtLocation(loaded).getProperty((declaration.propertyName ?? declaration.name).getText());
  }
  if (ts.isShorthandPropertyAssignment(declaration)) {
    if (!isExports(declaration.parent.parent)) return undefined;
    return checker.getShorthandAssignmentValueSymbol(declaration);
  }
  if (!assignmentOf(declaration) || !isExports(declaration)) return undefined;
  let value = assignmentOf(declaration).right;
  while (ts.isBinaryExpression(value) && value.operatorToken.kind === ts.SyntaxKind.EqualsToken) value = value.right;
  if (ts.isCallExpression(value) && value.expression.getText() === "require") {
    return checker.getSymbolAtLocation(value.arguments[0])?.exports?.get("export=");
  }
  return ts.isIdentifier(value) || ts.isPropertyAccessExpression(value) ? checker.getSymbolAtLocation(value) : undefined;
}

// `module.exports = {...}` makes a namespace, as a file with `export` does.
function isModule(declaration) {
  if (ts.isSourceFile(declaration)) return true;
  const assignment = assignmentOf(declaration);
  return assignment?.left.getText() === "module.exports" && ts.isObjectLiteralExpression(assignment.right);
}

// Follow imports and re-exports. Returns the real symbol and the declarations that renamed it on the way.
function follow(symbol) {
  const passed = [];
  for (let step = 0; step < 10; step++) {
    if (symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    const declaration = symbol.declarations?.[0];
    const next = declaration && handedOn(declaration);
    if (!next) break;
    passed.push(declaration);
    symbol = next;
  }
  return { real: checker.getExportSymbolOfSymbol(symbol), passed };
}

function targetOf(declaration) {
  if (ts.isParameterPropertyDeclaration(declaration, declaration.parent)) return "member";
  if (ts.isParameter(declaration) || ts.isTypeParameterDeclaration(declaration)) return "local";
  const text = declaration.getText();
  if (ts.isPropertyAccessExpression(declaration) || ts.isBinaryExpression(declaration)) {
    if (isExports(declaration)) return "top-level";
    if (/^\w+\.prototype\.\w+$/.test(text) && ts.isFunctionLike(declaration.parent.right)) return "method";
    return "member";
  }
  const body = ts.findAncestor(declaration.parent, (node) => ts.isBlock(node) || ts.isFunctionLike(node));
  if (body && !isSetup(body)) return "local";
  const owner = declaration.parent;
  if (ts.isMethodDeclaration(declaration) || ts.isMethodSignature(declaration)) {
    if (ts.isClassLike(owner) || ts.isInterfaceDeclaration(owner)) return "method";
  }
  if (ts.isVariableDeclaration(declaration) || ts.isBindingElement(declaration)) {
    const statement = ts.findAncestor(declaration, ts.isStatement);
    return ts.isVariableStatement(statement) ? "top-level" : "local";
  }
  return ts.isSourceFile(owner) || ts.isModuleBlock(owner) || owner === body ? "top-level" : "member";
}

function occurrenceOf(node, declarations) {
  if (declarations.some((one) => nameOf(one) === node)) return "declaration";
  const isImportOrExport = (one) =>
    ts.isImportDeclaration(one) || ts.isImportEqualsDeclaration(one) || ts.isExportDeclaration(one);
  if (ts.findAncestor(node, isImportOrExport) || ts.isExportAssignment(node.parent)) return "mention";
  const parent = node.parent;
  const isBound = ts.isVariableDeclaration(parent) || ts.isBindingElement(parent);
  if (isBound && parent.initializer !== node) return "mention";
  if (ts.isShorthandPropertyAssignment(parent) && handedOn(parent)) return "mention";
  if (ts.isBinaryExpression(parent) && isExports(parent)) return "mention";
  return "use";
}

function constructorsCalled(node) {
  const callee = ts.isPropertyAccessExpression(node.parent) ? node.parent : node;
  if (!ts.isNewExpression(callee.parent) || callee.parent.expression !== callee) return [];
  return checker.getResolvedSignature(callee.parent)?.declaration?.symbol?.declarations ?? [];
}

// What `return { name }` hands out, as the function that sets up a store does.
function returnedAs(declarations) {
  const returned = declarations.filter((one) => ts.isShorthandPropertyAssignment(one) && ts.isReturnStatement(one.parent.parent));
  return returned.flatMap((one) => checker.getShorthandAssignmentValueSymbol(one)?.declarations ?? []);
}

function report(node, symbol, occurrence) {
  const [file, line] = placeOf(node);
  if (!line) return;
  const answer = { path: file, line, name: node.text, occurrence: "use", target: "outside" };
  if (symbol) {
    const { real, passed } = follow(symbol);
    // In JavaScript, `name.key = value` also counts as a declaration of `name`.
    const declarations = (real.declarations ?? []).filter((one) => !ts.isIdentifier(one));
    if (!declarations.length || declarations.some(isModule)) return;
    const first = declarations.find(inProject);
    if (first && declarations.every(inProject)) {
      answer.occurrence = occurrence ?? occurrenceOf(node, declarations);
      answer.target = targetOf(first);
      answer.defined_as = nameOf(first).text ?? real.name;
    }
    answer.places = placesOf(declarations);
    answer.also = placesOf([...passed, ...constructorsCalled(node), ...returnedAs(declarations)]);
    const component = componentOf(real);
    if (component) Object.assign(answer, { places: [component], defined_as: path.parse(component[0]).name });
  }
  console.log(JSON.stringify(answer));
}

// The member of a type that a key names, in an object literal or a destructuring pattern.
function keyedMember(node) {
  const { parent } = node;
  if ((parent.propertyName ?? parent.name) !== node) return undefined;
  if (ts.isObjectLiteralExpression(parent.parent)) {
    return checker.getContextualType(parent.parent)?.getNonNullableType().getProperty(node.text);
  }
  if (ts.isObjectBindingPattern(parent.parent)) return checker.getTypeAtLocation(parent.parent).getProperty(node.text);
  return undefined;
}

function visit(node) {
  ts.forEachChild(node, visit);
  if (ts.isStringLiteral(node) && node.parent.expression?.kind === ts.SyntaxKind.ImportKeyword) {
    const exported = checker.getSymbolAtLocation(node)?.exports?.get("default");
    if (exported) report(node, exported, "mention");
  }
  if (!ts.isIdentifier(node) && !ts.isPrivateIdentifier(node)) return;
  if (node.text === "module" || node.text === "exports") return;
  const member = keyedMember(node);
  if (member) report(node, member, "mention");
  let symbol = checker.getSymbolAtLocation(node);
  if (ts.isShorthandPropertyAssignment(node.parent)) symbol = checker.getShorthandAssignmentValueSymbol(node.parent);
  // Svelte's `$name` is the value of the store `name`.
  if (/^\$\w/.test(node.text) && symbol?.valueDeclaration && !placeOf(nameOf(symbol.valueDeclaration))[1]) {
    symbol = checker.resolveName(node.text.slice(1), node, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, true);
  }
  const isUndeclaredCall = ts.isCallExpression(node.parent) && node.parent.expression === node;
  if (symbol || isUndeclaredCall) report(node, symbol);
}

for (const file of files) visit(program.getSourceFile(file));
