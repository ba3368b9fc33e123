"""The routes that scripts declare, and the requests that they make."""

import pytest
from helpers import index_tree
from linked import Linked

from sphinx_autokw.model.kinds import Role
from sphinx_autokw.model.links import Target

PETS = (
    "export function show() {}\nexport const PETS = '/pets'\nexport function add(app) { app.get('/a', show) }"
)


def text_of(template):
    return "".join(each if isinstance(each, str) else f"<{each.written}>" for each in template)


def wiring_of(text):
    """Each router, mount and route of a file, in words."""
    tree = Linked({"pets.ts": PETS, "a.ts": "import { show, add } from './pets'\n" + text})
    wiring = tree.files["a.ts"].wiring

    def name(expression):
        found = expression.isdigit() and tree.linker("a.ts").definition_of("a.ts", expression)
        return found.symbol if found else expression

    return [
        *(
            f"{'app' if each.is_application else 'router'} {each.name}{text_of(each.prefix)}"
            for each in wiring.routers
        ),
        *(f"{name(each.parent)}{text_of(each.prefix)} < {name(each.child)}" for each in wiring.mounts),
        *(
            f"{'+'.join(each.methods)} {name(each.router)}{text_of(each.address)} {name(each.handler)}"
            for each in wiring.routes
        ),
    ]


EXPRESS = "import express, { Router } from 'express'\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            EXPRESS + "const a = express(), r = Router(), V = '/v1'\n"
            "a.use(`${V}/x`, r); a.get('env'); r.get('/:id', auth, show)",
            "app a, router r, a/v1/x < r, GET r/:id show",
        ),
        (
            EXPRESS + "const r = express.Router()\nr.route('/a/*').get(asyncHandler(show)).put(show.bind(b))",
            "router r, GET r/a/{*rest} show, PUT r/a/{*rest} show",
        ),
        (
            EXPRESS + "export default Router().get(['/a{/:b}', '/:c(\\\\d+)'], show)",
            "router default, GET default/a/:b? show, GET default/:c show",
        ),
        (
            EXPRESS + "const a = express(), all = [{ at: '/b', to: add }]\n"
            "all.forEach((one) => a.use(one.at, one.to))\n"
            "for (const { at, to } of all) a.use(at, to); add(a)",
            "app a, a/b < add, a/b < add, a < add",
        ),
        (
            EXPRESS + "class A { r = Router(); go() { this.r.post('/', this.go) } }\n"
            "function make() { const r = new Router(); r.delete('/', show) }",
            "router A.r, router make.r, POST A.r/ A.go, DELETE make.r/ show",
        ),
        (
            "import Koa from 'koa'; import R from '@koa/router'\n"
            "const a = new Koa(), r = new R({ prefix: '/p' })\n"
            "r.get('/a', show); a.use(r.routes())",
            "app a, router r/p, a < r, GET r/a show",
        ),
        (
            "const f = require('fastify')()\nf.register(add, { prefix: '/p' })\n"
            "f.route({ method: ['GET', 'PUT'], url: '/a', handler: show })",
            "app f, f/p < add, GET+PUT f/a show",
        ),
        (
            "import { Hono } from 'hono'\nconst a = new Hono().basePath('/p'), b = new Hono()\n"
            "b.get('/:id{[0-9]+}', show); a.route('/b', b)",
            "app a/p, app b, a/b < b, GET b/:id show",
        ),
        ("cache.get('/a', show); http.get('/a', () => {}); it('a', () => { app.get('/a', () => {}) })", ""),
    ],
)
def test_routes_and_mounts(text, expected):
    assert ", ".join(wiring_of(text)) == expected


def test_a_nameless_handler_owns_its_calls():
    text = "module.exports = (app) => {\n app.get('/a', () => show())\n app.get('/a', wrap(() => show())) }"
    tree = Linked({"pets.ts": PETS, "a.js": "const { show } = require('./pets')\n" + text})
    owners = [owner for owner, role, _ in tree.sites("a.js") if role is Role.CALL]
    assert owners == ["exports.GET /a", "exports.GET /a (2)"]
    handlers = [
        tree.linker("a.js").definition_of("a.js", each.handler) for each in tree.files["a.js"].wiring.routes
    ]
    assert [each.symbol for each in handlers] == owners


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "fetch(`/pets/${id}`); fetch('/a', { method: 'post' }); fetch('/a', options)",
            "GET /pets/<id>, POST /a,  /a",
        ),
        ("const top = '/a'; fetch(top + '/b'); fetch(PETS); fetch(address)", "GET /a/b, GET <PETS>"),
        ("let at = '/a'; at += id; fetch(at)", ""),
        ("axios.put('/a'); axios({ url: '/a', method: 'PUT' })", "PUT <baseURL>/a, PUT <baseURL>/a"),
        ("const shop = axios.create({ baseURL: '/v1' }); shop.get('pets/1')", "GET /v1/pets/1"),
        (
            "const ask = require('supertest'), a = ask(app); a.del('/a'); ask(app).get('/b')",
            "DELETE /a, GET /b",
        ),
        ("(options.client ?? client).post({ url: '/pets/{id}' })", "POST <baseURL>/pets/<id>"),
        ("__request(OpenAPI, { method: 'PUT', url: '/a', path: { id } })", "PUT <baseURL>/a"),
        ("this.request({ path: `/a/{id}`.replace(`{${'id'}}`, id), method: 'GET' })", "GET <baseURL>/a/<id>"),
        ("const localVarPath = `/a`; new URL(localVarPath, B); o = { method: 'PUT' }", "PUT <basePath>/a"),
        ("client.GET('/a/{id}'); this.http.get('/a')", "GET <baseURL>/a/<id>, GET <baseURL>/a"),
        (
            "cy.request('POST', '/a'); xhr.open('GET', '/a'); app.inject({ url: '/a' })",
            "POST /a, GET /a, GET /a",
        ),
        ("cache.get('/a'); client.get('key'); cy.intercept({ url: '/a' }); http.get('/a', () => {})", ""),
        ("test('a', () => { app.get('/a', () => {}); request(app).get('/a') })", ""),
    ],
)
def test_requests(text, expected):
    facts = Linked({"a.ts": text}).files["a.ts"]
    assert ", ".join(f"{each.method} {text_of(each.address)}" for each in facts.wiring.requests) == expected


def test_a_request_reaches_its_handler_through_mounts_and_a_clients_base(tmp_path):
    tree = {
        "pets.js": "const r = module.exports = require('express').Router()\nr.get('/:id', () => {})",
        "app.js": "const app = require('express')()\napp.use('/v1/pets', require('./pets'))",
        "old.js": "const app = require('express')()\napp.get('/v0/pets/:id', () => {})",
        "api.js": "export default axios.create({ baseURL: '/v1' })",
        "page.js": "import api from './api'\napi.get(`/pets/${id}`)",
    }
    assert Target("pets.js", "GET /:id") in index_tree(tmp_path, tree).index.links["page.js"].references


def test_addresses_and_clients_are_known_to_other_files():
    text = "export const PETS = '/pets', NAME = 'a'\nexport default axios.create({ baseURL: `${host}/v1` })"
    constants = Linked({"a.js": text}).files["a.js"].wiring.constants
    assert {name: text_of(each) for name, each in constants.items()} == {
        "PETS": "/pets",
        "default": "<host>/v1",
    }
