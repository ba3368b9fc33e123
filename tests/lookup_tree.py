"""A small tree for the search, and what some queries must find first: path, line and name."""

MARKUP = '<img src=x onerror="document.title=1"></script>'
TREE = {
    "src/web/__init__.py": "from .app import App\n",
    "src/web/app.py": '''
        """The application."""
        import logging
        import os

        DEFAULTS = {"SECRET_KEY": None, "SECRET_KEY_FALLBACKS": None}


        class Base:
            def route(self): ...


        class App(Base):
            secret_key = None

            def run(self, port, host):
                """Start the server."""
                if os.environ.get("WEB_RUN_FROM_CLI"):
                    raise RuntimeError(
                        f"Port {port!r} is already taken on "
                        f"{host}, so choose another"
                    )
                logging.info("Listening at %s with %d workers", host, 4)
                raise KeyError("Unknown command: {}".format(host))
        ''',
    "src/web/client.py": """
        def send(request):
            return request


        def _send_again(request, response):
            # Follow each redirect until the answer is final.
            while response.location:
                response = send(request)
        """,
    "src/web/sessions.py": """
        class SessionMixin: ...


        class CookieSessionInterface:
            def open_session(self): ...
            def get_signing_serializer(self): ...
        """,
    "src/web/signals.py": "message_flashed = 1\ndef design(): ...\n",
    "src/web/helpers.py": "def flash(): ...\ndef get_flashed_messages(): ...\n",
    "src/web/cli.py": "def run_command(cli):\n    cli.add_argument('--no-reload')\ndef cmd_dir(): 1\n",
    "src/web/httpcache.py": "def store(http, cache): ...\n",
    "src/web/json/__init__.py": "def dumps(): ...\n",
    "src/web/json/tag.py": "class TaggedValue: ...\nclass JSONTag: ...\n",
    "src/web/locker.py": '''
        import hashlib


        class Locker:
            def is_fresh(self):
                """Checks whether the lock file is still up to date."""
                return hashlib.sha256(self.content) == self.stored["hash"]

            def write(self):
                # We know that nobody else holds the lock file.
                self.path.write_text(self.content)
        ''',
    "src/web/pages.py": """
        class Renderer:
            def render_page(self, page):
                raise NotImplementedError(
                    "Write render_page()"
                )


        class Html(Renderer):
            def render_page(self, page):
                return str(page)
        """,
    "src/web/pages.pyi": "def render_page(page) -> str: ...\n",
    "src/native/a.h": """
        namespace net {
        void runHTTP2Loop(int rank) {
          CHECK(rank < 3, "Expected a matrix but got ", rank, " dimensions instead");
          std::cerr << "Socket " << rank << " was closed by its peer";
        }
        }
        """,
    "ui/menu.ts": """
        export function openMenu(id: string) {
          throw new Error(`No menu called ${id} exists`);
        }
        """,
    "docs/redirects.md": "# Redirects\n\nRedirects are followed by `send`, even with `--no-reload`.\n",
    "docs/😀 é.md": "# Größe\n\n## 会话签名\n",
    "notes/😀 ü.py": f"x = 1\n# markup {MARKUP}\n",
    "tests/test_redirects.py": """
        class TestJob:
            def run(self): ...
            def test_redirects_are_followed(self):
                assert "Listening at %s with %d workers"
        """,
}
REPORT = """\
KeyError when the lock file has no hash

I removed the hash by mistake, and since then nothing starts. I expected a hint. The server should not crash.

Traceback (most recent call last):
  File "/env/site-packages/web/app.py", line 17, in run
  File "/env/site-packages/web/locker.py", line 70, in is_fresh
  File "/env/site-packages/web/client.py", line 2, in send
KeyError: 'hash'
"""
APP, SESSIONS, TEST = "src/web/app.py", "src/web/sessions.py", "tests/test_redirects.py"
FIRST_HITS = {
    # Names
    "SECRET_KEY_FALLBACKS": (APP, 5, "SECRET_KEY_FALLBACKS"),
    "WEB_RUN_FROM_CLI": (APP, 17, "WEB_RUN_FROM_CLI"),
    "session sign": (SESSIONS, 6, "CookieSessionInterface.get_signing_serializer"),
    "getflashed": ("src/web/helpers.py", 2, "get_flashed_messages"),
    "messages get": ("src/web/helpers.py", 2, "get_flashed_messages"),
    "run": (APP, 15, "App.run"),
    "TestJob.run": (TEST, 2, "TestJob.run"),
    "--no-reload": ("src/web/cli.py", 2, "--no-reload"),
    "http2 loop": ("src/native/a.h", 2, "net::runHTTP2Loop"),
    "net::runHTTP2Loop": ("src/native/a.h", 2, "net::runHTTP2Loop"),
    "signals": ("src/web/signals.py", 1, "signals.py"),
    "a": ("src/native/a.h", 1, "a.h"),
    "GRÖ": ("docs/😀 é.md", 1, "Größe"),
    # Plain words
    "where are redirects followed?": ("src/web/client.py", 6, "_send_again"),
    "how do I follow a redirect in a zeppelin": ("src/web/client.py", 6, "_send_again"),
    "tests for redirects": (TEST, 3, "TestJob.test_redirects_are_followed"),
    "docs on redirects": ("docs/redirects.md", 1, "Redirects"),
    "where is the HTTP cache": ("src/web/httpcache.py", 1, "store"),
    "constructor of the server": (APP, 15, "App.run"),
    "how does it know the lock file is out of date": ("src/web/locker.py", 5, "Locker.is_fresh"),
    "get signing seri": (SESSIONS, 6, "CookieSessionInterface.get_signing_serializer"),
    "where is the command directory kept": ("src/web/cli.py", 3, "cmd_dir"),
    "what happens on a command": ("src/web/cli.py", 1, "run_command"),
    # Messages
    "RuntimeError: Port 8080 is already taken on example.org, so choose another": (APP, 19, "App.run"),
    "12:00:01 INFO Listening at 0.0.0.0 with 16 workers": (APP, 22, "App.run"),
    "Unknown command: 'frobnicate'": (APP, 23, "App.run"),
    "Expected a matrix but got 5 dimensions instead": ("src/native/a.h", 3, "net::runHTTP2Loop"),
    "Socket 7 was closed by its peer": ("src/native/a.h", 4, "net::runHTTP2Loop"),
    "Error: No menu called file exists": ("ui/menu.ts", 2, "openMenu"),
    # Slips
    "SessoinMixin": (SESSIONS, 1, "SessionMixin"),
    "essionMixin": (SESSIONS, 1, "SessionMixin"),
    "xpen_session": (SESSIONS, 5, "CookieSessionInterface.open_session"),
    "web.TaggeddValue": ("src/web/json/tag.py", 1, "TaggedValue"),
    "where is the cookei interface": (SESSIONS, 4, "CookieSessionInterface"),
    "web/sesions.py": (SESSIONS, 1, "sessions.py"),
    "src/wbe/app.py:17": (APP, 17, "App.run"),
    # Places
    REPORT[REPORT.index("Traceback") :]: ("src/web/client.py", 2, "send"),
    "web/sessions.py": (SESSIONS, 1, "sessions.py"),
    "json/tag": ("src/web/json/tag.py", 1, "tag.py"),
    "src/web/json/": ("src/web/json", 0, "json"),
    "src/web/app.py:17": (APP, 17, "App.run"),
    "src/web/app.py:9999": (APP, 1, "app.py"),
    "/home/me/work/src/web/app.py:9:4": (APP, 9, "Base.route"),
    "C:\\env\\Lib\\site-packages\\web\\app.py:9": (APP, 9, "Base.route"),
    '  File "/env/lib/site-packages/web/client.py", line 8, in _send_again': (
        "src/web/client.py",
        8,
        "_send_again",
    ),
    'File "/x/web/cli.py", line 2, in f File "/x/web/app.py", line 9, in g': (APP, 9, "Base.route"),
    f"FAILED {TEST}::TestJob::run[a-1] - assert 0": (TEST, 2, "TestJob.run"),
    "web.json": ("src/web/json/__init__.py", 1, "__init__.py"),
    "web.cli.run_command": ("src/web/cli.py", 1, "run_command"),
    "web.App": (APP, 12, "App"),
    "web.App.route": (APP, 9, "Base.route"),
}
