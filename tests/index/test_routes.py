"""Routes with their whole addresses, and the requests that use their handlers."""

import pytest
from helpers import links_of

from sphinx_autokw.index.wiring.addresses import fit, path_of_request, path_of_route


def routes(reports):
    found = [row.endpoint for row in reports.pages["inventories/routes"].found.rows]
    return [(each.label, getattr(each.handler or each.view, "symbol", each.written)) for each in found]


def asked(reports, path):
    """By line: the definitions that its requests lead to."""
    facts, links = reports.index.facts[path], reports.index.links[path]
    count = 2 * len(facts.wiring.requests)
    found = {}
    for reference, target in list(zip(facts.references, links.references, strict=True))[-count:]:
        if target:
            found.setdefault(reference.lines[0], []).append(target.symbol)
    return found


FASTAPI = {
    "shop/__init__.py": "",
    "shop/config.py": "class Settings:\n    API: str = '/api/v1'\nsettings = Settings()\n",
    "shop/main.py": """
        from fastapi import FastAPI
        from . import items
        from .config import settings
        app = FastAPI()
        app.include_router(items.router, prefix=settings.API)
        """,
    "shop/items.py": '''
        from fastapi import APIRouter
        router = APIRouter(prefix="/items")
        @router.get("/{id}")
        def read_item(id):
            """Get one item."""
        @router.get("/new")
        def newest(): ...
        @router.post("")
        def create_item(): ...
        def remove(id): ...
        router.add_api_route("/{id}", remove, methods=["DELETE"])
        ''',
    "tests/test_items.py": """
        from shop.config import settings
        def test_items(client, item):
            client.get(f"{settings.API}/items/{item.id}")
            client.get("/api/v1/items/new?page=2")
            url = settings.API + "/items/"
            client.post(url)
            client.request("DELETE", "http://testserver/api/v1/items/%d" % 3)
            client.put("/api/v1/items/3")
            client.get("https://example.org/api/v1/items/3")
            cache.get("/api/v1/items/3")
        """,
}


def test_fastapi_prefixes_add_up_across_files(index_of):
    assert routes(index_of(FASTAPI)) == [
        ("GET /api/v1/items/{id}", "read_item"),
        ("GET /api/v1/items/new", "newest"),
        ("POST /api/v1/items", "create_item"),
        ("DELETE /api/v1/items/{id}", "remove"),
    ]


def test_a_request_uses_the_handler_of_its_method_and_address(index_of):
    reports = index_of(FASTAPI)
    assert asked(reports, "tests/test_items.py") == {
        3: ["read_item"],
        4: ["newest"],
        6: ["create_item"],
        7: ["remove"],
    }
    [use] = reports.index.views.uses("shop/items.py")["newest"]
    assert (use.path, use.sites[0].owner) == ("tests/test_items.py", "test_items")


def test_library_code_that_asks_some_server_uses_no_handler(index_of):
    client = "def fetch(session, base):\n    session.get(f'{base}/api/v1/items/new')\n"
    assert asked(index_of(FASTAPI | {"shop/other.py": client}), "shop/other.py") == {}


def test_flask_blueprints_views_and_names(index_of):
    reports = index_of(
        {
            "auth.py": """
                from flask import Blueprint, url_for
                from flask.views import MethodView
                bp = Blueprint("auth", __name__, url_prefix="/replaced")
                @bp.route("/login", methods=["POST", "GET"])
                def login():
                    return url_for(".login")
                class User(MethodView):
                    def get(self, id): ...
                    def delete(self, id): ...
                bp.add_url_rule("/users/<int:id>", view_func=User.as_view("user"))
                bp.add_url_rule("/ping", "ping", lambda: "pong")
                """,
            "app.py": """
                from flask import Flask
                def create_app():
                    app = Flask(__name__)
                    from auth import bp
                    app.register_blueprint(bp, url_prefix="/auth")
                    @app.get("/")
                    def home(): ...
                    return app
                """,
            "test_app.py": """
                from flask import url_for
                def test_it(client):
                    client.delete("/auth/users/3")
                    client.get("/auth/users/abc")
                    client.post(url_for("auth.login"))
                    client.get("/")
                """,
        }
    )
    assert routes(reports) == [
        ("GET /", "create_app.home"),
        ("GET, POST /auth/login", "login"),
        ("GET /auth/users/<int:id>", "User.get"),
        ("DELETE /auth/users/<int:id>", "User.delete"),
        ("GET /auth/ping", "lambda"),
    ]
    assert asked(reports, "test_app.py") == {
        3: ["User.delete", "User"],
        5: ["login"] * 2,
        6: ["create_app.home"],
    }
    assert asked(reports, "auth.py") == {6: ["login"]}


def test_django_patterns_includes_and_namespaces(index_of):
    reports = index_of(
        {
            "site_/__init__.py": "",
            "site_/settings.py": "ROOT_URLCONF = 'site_.urls'\n",
            "site_/urls.py": r"""
                from django.contrib import admin
                from django.urls import include, path
                from polls import views
                extra = [path("health/", views.health)]
                urlpatterns = [path("polls/", include("polls.urls")), path("admin/", admin.site.urls)]
                urlpatterns += extra
                """,
            "polls/__init__.py": "",
            "polls/urls.py": r"""
                from django.urls import include, path, re_path
                from . import views
                app_name = "polls"
                urlpatterns = [
                    path("", views.Index.as_view(), name="index"),
                    path("<int:pk>/", include([path("vote/", login_required(views.vote), name="vote")])),
                    re_path(r"^archive/(?P<year>[0-9]{4})\.html$", views.archive),
                ]
                """,
            "polls/views.py": """
                from django.views.generic import ListView
                class Index(ListView): ...
                def vote(request, pk): ...
                def archive(request, year): ...
                def health(request): ...
                """,
            "polls/tests.py": """
                from django.test import TestCase
                from django.urls import reverse
                class PollTests(TestCase):
                    def setUp(self):
                        self.url = reverse("polls:vote", args=[1])
                    def test_it(self):
                        self.client.post(self.url)
                        self.client.get("/polls/archive/2024.html")
                        self.client.get("/polls/")
                """,
        }
    )
    assert routes(reports) == [
        ("/polls/", "Index"),
        ("/polls/<int:pk>/vote/", "vote"),
        ("/polls/archive/<year>.html", "archive"),
        ("/health/", "health"),
        ("/admin/<path:rest>", "admin.site.urls"),
    ]
    assert asked(reports, "polls/tests.py") == {5: ["vote"], 7: ["vote"], 8: ["archive"], 9: ["Index"]}


def test_a_view_set_has_the_routes_of_its_actions(index_of):
    text = """
        from django.urls import include, path
        from rest_framework import routers, viewsets
        from rest_framework.decorators import action
        ROOT_URLCONF = __name__
        class Users(viewsets.ReadOnlyModelViewSet):
            def destroy(self, request, pk): ...
            @action(detail=True, methods=["post"])
            def ban(self, request, pk): ...
        router = routers.DefaultRouter()
        router.register("users", Users, basename="user")
        urlpatterns = [path("api/", include(router.urls))]
        """
    assert routes(index_of({"urls.py": text})) == [
        ("POST /api/users/<pk>/ban/", "Users.ban"),
        ("GET /api/users/", "Users"),
        ("GET /api/users/<pk>/", "Users"),
        ("DELETE /api/users/<pk>/", "Users.destroy"),
    ]


def test_starlette_lists_and_mounts(index_of):
    text = """
        from starlette.applications import Starlette
        from starlette.endpoints import HTTPEndpoint
        from starlette.routing import Mount, Route, WebSocketRoute
        def home(request): ...
        def chat(socket): ...
        class Item(HTTPEndpoint):
            def put(self, request): ...
        routes = [Route("/", home), Mount("/v1", routes=[Route("/items/{id:int}", Item)])]
        app = Starlette(routes=[*routes, WebSocketRoute("/chat", chat)])
        """
    assert routes(index_of({"app.py": text})) == [
        ("GET /", "home"),
        ("PUT /v1/items/{id:int}", "Item.put"),
        ("WEBSOCKET /chat", "chat"),
    ]


def test_an_address_whose_start_is_not_known_says_so(index_of):
    text = """
        import os
        from fastapi import APIRouter, FastAPI
        app, loose, hidden = FastAPI(), APIRouter(), APIRouter()
        app.include_router(hidden, prefix=os.environ["PREFIX"])
        @loose.get("/a")
        def a(): ...
        @hidden.get("/b")
        def b(): ...
        """
    assert routes(index_of({"app.py": text})) == [("GET …/a", "a"), ("GET …/b", "b")]


def test_a_request_stays_within_its_own_application(index_of):
    app = """
        from flask import Flask
        app = Flask(__name__)
        @app.get("/")
        def {0}(): ...
        @app.get("/{0}")
        def only(): ...
        """
    reports = index_of(
        {
            "one.py": app.format("one"),
            "two.py": app.format("two"),
            "test_two.py": "from two import app\ndef test(c):\n    c.get('/')\n    c.get('/one')\n",
            "test_either.py": "def test(client):\n    client.get('/')\n",
            "test_local.py": """
                def test_own(app, client):
                    @app.route("/local")
                    def view(): ...
                    client.get("/local")
                def test_other(client):
                    client.get("/local")
                """,
        }
    )
    assert asked(reports, "test_two.py") == {3: ["two"]}
    assert asked(reports, "test_either.py") == {}
    assert asked(reports, "test_local.py") == {4: ["test_own.view"]}


def test_a_typescript_client_uses_a_python_handler(index_of):
    client = """
        // This file is auto-generated by a tool
        export const create = (client: any) => client.post({ url: '/api/v1/items/' })
        export const read = (id: number) => fetch(`${import.meta.env.API}/items/${id}`)
        """
    assert asked(index_of(FASTAPI | {"web/sdk.ts": client}), "web/sdk.ts") == {
        2: ["create_item"],
        3: ["read_item"],
    }


@pytest.mark.parametrize(
    ("route", "address", "fits"),
    [
        ("/files/<path:name>", "/files/a/b.txt", True),
        ("/files/{*rest}/raw", "/files/a/b/raw", True),
        ("/users/:id?", "/users", True),
        ("/users/:id", "/users", False),
        ("/users/me", "/users/…", False),
        ("/users/{id}", "/users/{user}", True),
        ("/report.<format>", "/report.csv", True),
        ("/api/users", "…/users", True),
        ("/api/users", "/users", False),
        ("…/users", "/api/users", True),
        ("…/{id}", "/api/3", False),
    ],
)
def test_which_addresses_fit(route, address, fits):
    assert bool(fit(path_of_route(route), path_of_request(address))) is fits


def test_a_reader_gets_from_a_component_to_its_handler_and_back(project):
    client = """
        // This file is auto-generated by a tool
        export function create() {
          return fetch('/api/v1/items/', { method: 'POST' })
        }
        """
    files = {
        "web/sdk.ts": client,
        "web/Add.tsx": "import { create } from './sdk'\nexport const Add = () => create()\n",
    }
    build = project.write(FASTAPI | files | {"docs/index.rst": "Home\n====\n\n.. autokw:routes::\n"}).build()
    generated = links_of(build.file_page("web/sdk.ts").select_one("#analysis"))
    assert generated["create_item"].endswith("items.py.html#def-create_item")
    assert any("Add.tsx.html" in address for address in generated.values())
    handler = build.file_page("shop/items.py").select_one("#use-create_item")
    assert links_of(handler)["POST /api/v1/items"].endswith("#L8")
    assert any("sdk.ts.html" in address for address in links_of(handler).values())
    assert "GET /api/v1/items/{id} read_item Get one item." in " ".join(
        build.page("index").get_text(" ").split()
    )
