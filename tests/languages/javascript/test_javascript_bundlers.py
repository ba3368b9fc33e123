"""Imports that a bundler or a framework resolves: aliases, TypeScript projects, globs and lazy loading."""

import pytest
from linked import Linked

from sphinx_autokw.model.kinds import ImportMark, Origin

SOURCES = {"web/package.json": {}, "web/src/money.js": "", "src/money.js": ""}


def lead(tree, name="@/money"):
    return Linked({**SOURCES, **tree, "web/src/main.js": f"import '{name}'"}).leads("web/src/main.js")[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("vite.config.js", "x = { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } }"),
        (
            "vite.config.mts",
            "x = { alias: [{ find: /^@\\//, replacement: `${resolve(__dirname, 'src')}/` }] }",
        ),
        ("vite.config.ts", "const alias = { '@': '/src' }; export default { resolve: { alias } }"),
        (
            "vite.config.js",
            "const __dirname = dirname(fileURLToPath(import.meta.url)), top = __dirname + '/src'\n"
            "x = { alias: [{ find: '@', replacement: top }] }",
        ),
        (
            "build/webpack.base.conf.js",
            "function at(dir) { return path.join(__dirname, '..', dir) }\nx = { alias: { '@': at('src') } }",
        ),
        ("config/webpack.config.js", "x = { alias: { '@': path.resolve('src') } }"),
        ("vue.config.js", "config.resolve.alias.set('a', a).set('@', path.join(process.cwd(), 'src'))"),
        ("next.config.js", "config.resolve.alias['@'] = path.resolve(__dirname, 'src')"),
        ("rollup.config.mjs", "alias({ entries: [{ find: '@', replacement: './src' }] })"),
        ("svelte.config.js", "export default { kit: { alias: { '@/*': 'src/*' } } }"),
        ("babel.config.js", "x = [['module-resolver', { alias: { '@': './src' } }]]"),
        ("jest.config.js", "x = { moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1' } }"),
        ("package.json", '{"_moduleAliases": {"@": "src"}}'),
        ("package.json", '{"devDependencies": {"@vue/cli-service": "5"}}'),
    ],
)
def test_an_alias_leads_where_its_configuration_says(name, text):
    assert lead({f"web/{name}": text}) == "web/src/money.js"


def test_an_alias_that_is_not_certain_leads_nowhere():
    assert lead({"web/vite.config.js": "x = { alias: { '@': join(outside, 'src') } }"}) is Origin.MISSING
    both = "x = { main: { alias: { '@': '../src' } }, page: { alias: { '@': './src' } } }"
    assert lead({"web/electron.vite.config.js": both}) is Origin.MISSING


def test_a_test_runner_does_not_replace_a_package():
    tree = {"web/vitest.config.js": "x = { alias: { money: './src/money.js' } }"}
    assert lead(tree, "money") is Origin.THIRD_PARTY


def test_frameworks_have_aliases_of_their_own():
    kit = {"web/package.json": {"devDependencies": {"@sveltejs/kit": "2"}}, "web/src/lib/a.js": ""}
    assert lead(kit, "$lib/a") == "web/src/lib/a.js"
    nuxt = {"web/package.json": {"dependencies": {"nuxt": "4"}}, "web/app/app.vue": ""}
    assert lead(nuxt, "~/app") == "web/app/app.vue"
    assert lead(nuxt, "~~/src/money") == "web/src/money.js"
    assert lead({**nuxt, "web/nuxt.config.ts": "x = { srcDir: 'src/' }"}) == "web/src/money.js"


def test_config_dir_is_the_folder_of_the_extending_project():
    base = {"compilerOptions": {"paths": {"@/*": ["${configDir}/src/*"]}}}
    assert lead({"base.json": base, "web/tsconfig.json": {"extends": "../base.json"}}) == "web/src/money.js"


def test_a_file_has_the_paths_of_the_referenced_project_that_includes_it():
    tree = {
        "tsconfig.json": {"files": [], "references": [{"path": "./a.json"}, {"path": "./setup"}]},
        "a.json": {
            "compilerOptions": {"paths": {"@/*": ["a/*"]}},
            "include": ["**/*.ts"],
            "exclude": ["b", "c"],
        },
        "setup/tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["../b/*"]}}, "include": ["../b"]},
        **{f"{folder}/{name}.ts": "import '@/util'" for folder in "abc" for name in ("util", "page")},
    }
    leads = [Linked(tree).leads(f"{folder}/page.ts") for folder in "abc"]
    assert leads == [["a/util.ts"], ["b/util.ts"], [Origin.MISSING]]


PAGES = dict.fromkeys(["src/pages/a.js", "src/pages/b.ts", "src/pages/c.md", "src/pages/deep/d.js"], "")


@pytest.mark.parametrize(
    ("text", "expected", "is_lazy"),
    [
        ("import.meta.glob('./pages/*.{js,ts}')", "a.js b.ts", True),
        ("import.meta.glob(['/src/pages/**/*.js', '!**/a.js'], { eager: true })", "deep/d.js", False),
        ("import.meta.glob('@/pages/*.md')", "c.md", True),
        ("require.context('./pages', true, /\\.JS$/i)", "a.js deep/d.js", False),
        ("require.context('./pages', false)", "a.js b.ts c.md", False),
        ("require.context('./pages', true, /(.*)*x/)", "", False),
        ("import(`./pages/${name}.js`)", "a.js", True),
        ("import('./pages/' + name + '.ts')", "b.ts", True),
        ("require(`./${name}`); import(name)", "", True),
        ("new Worker(new URL('./pages/a.js', import.meta.url))", "a.js", True),
    ],
)
def test_a_glob_imports_every_file_that_fits(text, expected, is_lazy):
    tree = Linked({**PAGES, "vite.config.js": "x = { alias: { '@': '/src' } }", "src/main.js": text})
    assert tree.leads("src/main.js") == [f"src/pages/{each}" for each in expected.split()]
    assert all((ImportMark.LAZY in each.marks) == is_lazy for each in tree.files["src/main.js"].imports)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("const Late = React.lazy(() => import('./Chart'))", ["Chart"]),
        ("dynamic(async function () { return await import('./Chart') }, { ssr: false })", ["Chart"]),
        ("routes = [{ path: '/', component: () => import(`./Chart`) }]", ["Chart"]),
        ("views = { home: () => import('./Home.vue') }", ["Home"]),
        ("lazy(() => import('./Chart').then((all) => ({ default: all.Bars })))", ["Bars"]),
        ("const load = () => import('./Chart')", []),
    ],
)
def test_a_lazy_component_is_a_use_of_the_default_export(text, expected):
    chart = "export default function Chart() {}\nexport function Bars() {}"
    assert Linked({"Chart.jsx": chart, "Home.vue": "", "a.js": text}).used("a.js") == expected
