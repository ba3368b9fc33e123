"""Vue and Svelte components, and stores."""

import random

import pytest
from compared import found
from linked import Linked

from sphinx_autokw.model.kinds import ImportMark, Role
from sphinx_autokw.model.links import Target

SHOP = "export class Item { price() {} }\nexport const items: Item[] = []\nexport function money(a) {}"
SCRIPT = "import { items, money } from './shop'\nimport PriceTag from './PriceTag.vue'\nconst vFocus = {}"


def used(name, text):
    return " ".join(Linked({"shop.ts": SHOP, "PriceTag.vue": "", name: text}).used(name))


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<b ref="vFocus" /><b ref="money" />', "vFocus"),
        ("<b>é money {{ 1 < 2 && money({ a: 1 }) }}</b><!-- {{ money }} -->", "money"),
        (
            '<b title="money" :a="{ money: items }" @click="money(); money()" v-focus.now/>',
            "items money money vFocus",
        ),
        (
            '<price-tag :items /><PriceTag></PriceTag><component :is="PriceTag"/>',
            "PriceTag items PriceTag PriceTag",
        ),
        (
            '<p :key="a.price()" v-for="(a, money) in items">{{ money }}<br></p>{{ money }}',
            "Item.price items money",
        ),
        (
            '<PriceTag #row="{ money }" :a="money"><li>{{ money }}</PriceTag>{{ money }}',
            "PriceTag money money",
        ),
        ('<template v-if="items"><b @click="(money) => money"/></template><b v-pre>{{ money }}</b>', "items"),
    ],
)
def test_the_names_in_a_vue_template(markup, expected):
    text = f"<template>{markup}</template>\n<script setup>{SCRIPT}</script>\n<docs>{{{{ money }}}}</docs>"
    assert used("Row.vue", text) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<b>it's {money('}')}</b><style>b { money: 1 }</style>", "money"),
        (
            '<PriceTag {items} {...items} a="b {money} c" on:click={() => 1 > money} />',
            "PriceTag items items money money",
        ),
        ("{#each items as a, money (a.price())}{money}{/each}{money}", "items Item.price money"),
        ("{#await money() then items}{items}{:catch money}{money}{/await}", "money"),
        (
            "{#if items}{@const money = items[0]}{money.price()}{:else if $items}{/if}",
            "items items Item.price items",
        ),
        ("{#snippet row(money)}{money}{/snippet}{@render money()}{@html items}", "money items"),
        (
            "<b use:money bind:items class:money={1} /><PriceTag let:money>{money}</PriceTag>",
            "money items PriceTag",
        ),
    ],
)
def test_the_names_in_a_svelte_template(markup, expected):
    assert used("Row.svelte", f'  <script lang="ts">{SCRIPT}</script>\n{markup}') == expected


@pytest.mark.parametrize(("path", "setup"), [("Row.vue", "setup"), ("Row.svelte", "")])
def test_a_component_owns_its_template_and_its_setup(path, setup):
    text = f"""<template><PriceTag/></template><script {setup}>{SCRIPT}
    import type {{ Item as Row }} from './shop'
    function go(row: Row) {{ money() }}
    go()</script>"""
    tree = Linked(
        {"shop.ts": SHOP, "PriceTag.vue": "", path: text, "a.js": f"import A from './{path}'; f(A)"}
    )
    sites = [(owner, target.symbol) for owner, role, target in tree.sites(path) if role is not Role.IMPORT]
    assert sites == [("Row", "PriceTag"), ("go", "Item"), ("go", "money"), ("Row", "go")]
    assert tree.sites("a.js")[-1] == ("", Role.READ, Target(path, "Row"))


@pytest.mark.parametrize("wrapper", ["%s", "defineComponent(%s)"])
def test_a_template_without_setup_sees_only_the_members_of_its_component(wrapper):
    options = """{
      name: 'Row',
      computed: { total() { return this.add() } },
      watch: { total() { this.add() } },
      mounted() {},
      methods: { add() {} },
    }"""
    script = f"<script>{SCRIPT}\nexport default {wrapper % options}</script>"
    text = f'<template><b @click="add">{{{{ total + items }}}}</b></template>{script}'
    assert used("index.vue", text) == "Row.add Row.total Row.add Row.add Row.mounted"


@pytest.mark.parametrize(("now", "expected"), [("methods: {}", "A.vue:1"), ("props: ['go']", "A.vue:1?")])
def test_a_method_that_a_template_has_lost_is_a_broken_use(tmp_path, now, expected):
    before = "methods: { go() {} }"
    files = {"A.vue": f"<template>{{{{ go() }}}}</template>\n<script>export default {{ {before} }}</script>"}
    assert found(tmp_path, files, {"A.vue": (before, now)}, "broken-use") == [expected]


def test_a_template_in_another_language_is_named_as_a_gap():
    facts = Linked({"a.vue": '<script></script>\n<template lang="pug">b {{ a }}</template>'}).files["a.vue"]
    assert facts.gap.line == 2


@pytest.mark.parametrize("path", ["a.vue", "a.svelte"])
def test_damaged_markup_links_only_what_is_written(path):
    pieces = [
        "<template>",
        "</template>",
        "<b",
        "</b>",
        ">",
        "/>",
        "{{",
        "}}",
        "{",
        "}",
        '"',
        "'",
        "=",
        'v-for="',
        ':a="',
        '#a="',
        "in",
        "money",
        "{#each",
        "as",
        "{/each}",
        "{#snippet",
        "{@const",
        "{:then",
        "{#await",
        "(",
        ")",
        "<!--",
        "é",
        "use:",
        "let:",
        "<PriceTag",
    ]
    chance = random.Random(1)
    for _ in range(150):
        text = " ".join(chance.choices(pieces, k=14)) + chance.choice(
            ["", f"<script setup>{SCRIPT}</script>"]
        )
        for reference in Linked({path: text}).files[path].references:
            assert all(0 <= start <= len(text) - reference.length for start in reference.offsets), text


def test_registered_components_and_nuxt_need_no_import():
    tree = {
        "package.json": {"dependencies": {"nuxt": "4"}},
        "app/components/base/BaseButton.vue": "",
        "app/components/base/Image.vue": "",
        "app/composables/cart.ts": "export function useCart() {}",
        "server/utils/db.ts": "export function connect() {}",
        "app/Icon.vue": "",
        "app/main.js": "import Icon from './Icon.vue'\napp.component('svg-icon', Icon)",
        "app/app.vue": "<template><BaseButton/><lazy-base-image/><Image/><SvgIcon/></template>\n"
        "<script setup>useCart(); connect(); new BaseImage()</script>",
    }
    assert Linked(tree).used("app/app.vue") == ["BaseButton", "Image", "Icon", "useCart"]
    typed = Linked({**tree, "app/a.ts": "let cart: ReturnType<typeof useCart>"}).links("app/a.ts")
    assert [each.written.marks for each in typed.dependencies] == [(ImportMark.TYPING_ONLY,)]


@pytest.mark.parametrize(
    ("store", "use"),
    [
        (
            "defineStore('a', { state: () => ({}), actions: { add() {}, go() { this.add() } } })",
            "store().add()",
        ),
        (
            "defineStore({ id: 'a', getters: { add: () => 1, go() { this.add } } })",
            "{ const { add } = storeToRefs(store()) }",
        ),
        (
            "defineStore('a', () => { function add() {}; const go = () => add(); return { add } })",
            "mapActions(store, ['add'])",
        ),
        ("create(persist((set, get) => ({ add() {}, go: () => get().add() })))", "store((all) => all.add)"),
        (
            "create((set, get) => ({ add() {}, go: () => get().add() }))",
            "store.getState().add(); store((a) => a.b).go",
        ),
        (
            "createSlice({ reducers: { add() {}, go() { store.actions.add() } } })",
            "const { add } = store.actions",
        ),
    ],
)
def test_the_actions_of_a_store(store, use):
    text = f"import {{ create }} from 'zustand'\nexport const store = {store}"
    tree = Linked({"store.js": text, "a.js": f"import {{ store }} from './store'\n{use}"})
    assert [each.name for each in tree.files["store.js"].symbols] == ["store", "store.add", "store.go"]
    assert set(tree.used("a.js")) == {"store", "store.add"}
    assert ("store.go", "store.add") in [
        (owner, target.symbol) for owner, _, target in tree.sites("store.js")
    ]


def test_a_store_with_a_declared_type_has_its_members():
    text = """import { create } from 'zustand'
    interface Cart { add(): void }
    const useCart = create<Cart>()((set) => ({ add() {} }))
    useCart().add()"""
    assert Linked({"a.ts": text}).called("a.ts") == ["useCart", "Cart.add"]


def test_vuex_names_its_actions_with_strings():
    tree = Linked({
        "package.json": {"dependencies": {"vuex": "4"}},
        "store/cart.js": "export default { namespaced: true, mutations: { add() {} },\n"
        "actions: { add({ commit }) { commit('add') } } }",
        "store/user/actions.js": "export const add = () => {}",
        "store/index.js": "export default new Vuex.Store({ mutations: { reset() {} } })",
        "a.js": "store.dispatch('user/add'); store.dispatch('add'); store.commit('reset')",
        "B.vue": "<template>{{ put }}</template>\n"
        "<script>export default { methods: mapActions('cart', { put: 'add' }) }</script>",
    })  # fmt: skip
    assert tree.called("store/cart.js") == ["mutations.add"]
    expected = [Target("store/user/actions.js", "add"), Target("store/index.js", "mutations.reset")]
    assert [target for _, _, target in tree.sites("a.js")] == expected
    assert tree.used("B.vue") == ["actions.add", "actions.add"]
