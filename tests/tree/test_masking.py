"""Secrets in ordinary files. Each is put together here, so that no scanner takes this file for a leak."""

import re
from base64 import b64encode
from string import ascii_letters, digits

import pytest
from helpers import write

from sphinx_autokw.cli.ask import main
from sphinx_autokw.tree.masking import mask
from sphinx_autokw.tree.secret_kinds import TOKEN_CHARACTERS, TOKENS
from sphinx_autokw.tree.secrets import is_secret

BODY = "Zq7xKw4vRn2mTy9p" * 8
GITHUB = "ghp" + f"_{BODY[:36]}"
ENCODED_KEY = b64encode(f"-----BEGIN EC {'PRIVATE'} KEY-----\n{BODY}".encode()).decode()


def shortest_match(pattern):
    """It knows only what the tokens' patterns use."""
    pattern = re.sub(r"\(\?!.*?\)|\\b|=\*|\(\?:[^()]*\)[*?]", "", pattern)
    pattern = re.sub(r"\(\?:([^|()]*)[^()]*\)", r"\1", pattern)

    def spelled(part):
        return next(each for each in ascii_letters + digits + "." if re.match(part[1], each)) * int(
            part[2] or 1
        )

    return re.sub(r"(\[.*?\]|\\.)(?:\{(\d+).*?\})?\+?", spelled, pattern)


def masked(text):
    return mask(text.encode())[0].decode()


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("token = '{}'", GITHUB),
        (r'"source": "a\n{}\n"', GITHUB),
        ("https://host.example/?next=a%3D{}", GITHUB),
        ("id: {}.", "AKIA" + BODY[:16].upper()),
        ("KEY={}", "sk_" + f"live_{BODY[:24]}"),
        ("postgres://shop:{}@db.example:5432/shop", "hunter2"),
        ("redis://:{}@cache/0", "p@ss#w0rd$x"),
        ("https://{}@github.com/a/b", GITHUB),
        ("jdbc:mysql://db/shop?user=a&password={}&ssl=1", "hunter2"),
        ('"Server=db;User Id=sa;Password={};"', "hunter2"),
        ("[Interface]\nPrivateKey = {}\nAddress = 10.0.0.1", f"{BODY[:43]}="),
        ("aws_secret_access_key = {}", BODY[:40]),
        ("AccountName=a;AccountKey={};", f"{BODY[:86]}=="),
        ("https://hooks.slack.com/services/{}", f"T0000/B0000/{BODY[:32]}"),
        ("curl -H 'Authorization: Bearer {}'", BODY[:32]),
        ('DATADOG_API_KEY = "{}"', BODY[:32]),
        ("key: {}\nnext: 1", ENCODED_KEY),
        ("kind: Secret\ndata:\n  tls.key: {}\ntype: tls", "c2hvcnQ="),
        ("data:\n  a: {}\n\n# why\nkind: 'Secret'\n---\nkind: ConfigMap\ndata:\n  b: kept", "c2hvcnQ="),
        ("items:\n- data:\n    a: {}\n  kind: Secret\n- data:\n    b: kept\n  kind: ConfigMap", "c2hvcnQ="),
        ("kind: Secret\nstringData:\n{{{{- if .a }}}}\n  a: |\n    {}\n  b: {{{{ .b }}}}", "user: hunter2"),
        ("kind: Secret\ndata: {{a: {}}}", "c2hvcnQ="),
        ('{{"data": {{\n"a": "{}"}}, "kind": "Secret"}}', "c2hvcnQ="),
    ],
)
def test_the_value_goes_and_the_rest_stays(template, secret):
    text = "first\n" + template.format(secret)
    result, places = mask(text.encode())
    assert result.decode() == "first\n" + template.format("REDACTED")
    assert [line for line, _ in places] == [text.count("\n", 0, text.index(secret)) + 1]


@pytest.mark.parametrize(("kind", "pattern"), TOKENS.items(), ids=list(TOKENS))
def test_every_kind_of_token_is_found_whole(kind, pattern):
    for branch in re.split(r"\|(?![^()]*\))", pattern):
        token = shortest_match(branch)
        assert re.fullmatch(TOKEN_CHARACTERS + b"{20,}", token.encode())
        assert mask(f"a = '{token}'".encode()) == (b"a = 'REDACTED'", ((1, kind),))


def test_a_wrapped_key_keeps_its_lines():
    lines = re.findall(".{1,76}", ENCODED_KEY)
    assert (
        masked("key: |\n  " + "\n  ".join(lines) + "\nnext: 1") == "key: |\n" + "  REDACTED\n" * 3 + "next: 1"
    )


@pytest.mark.parametrize(
    "text",
    [
        f'sha = "{"9f3a" * 16}"\nblob = "{BODY}"\nid = "123e4567-e89b-12d3-a456-426614174000"',
        "postgres://user:password@host postgres://a:${PASSWORD}@host f'ftp://{a}:{b}@{c}' x://a:%s@b",
        "https://host:8080/a@b https://host:8080?to=a@b ssh://git@host:22/a git@host:a/b",
        "github_token = read_token_from_env_v2()\nsentry_key = settings.SENTRY_KEY",
        "kind: ConfigMap\ndata:\n  a: kept\nrefs:\n- kind: Secret\n  name: kept",
        f"[Peer]\nPublicKey = {BODY[:43]}=",
        b64encode(f"-----BEGIN CERTIFICATE-----\n{BODY}".encode()).decode(),
        "Tokens start with ghp_ or sk_live_, and keys with AKIA.",
    ],
)
def test_what_only_looks_random_or_speaks_of_secrets_stays(text):
    assert mask(text.encode()) == (text.encode(), ())


CODE = (
    f'''"""Talks to the hub with {GITHUB}."""\r\n\r\ndef login(token="{GITHUB}"):\r\n    return token\r\n'''
)


@pytest.mark.parametrize("builder", ["html", "autokw-markdown", "autokw-json"])
def test_no_output_or_cache_has_a_secret_and_every_build_names_its_place(project, builder):
    project.write({"hub.py": CODE.encode(), "broken.py": f"def ({GITHUB}"}).build(builder)
    assert "hub.py:3: a secret is masked (GitHub token)." in project.build(builder).log
    written = b"".join(file.read_bytes() for file in project.builds.rglob("*") if file.is_file()).lower()
    assert b"redacted" in written and BODY[:12].lower().encode() not in written


def test_the_command_has_no_secret_either(tmp_path, capsys):
    write(tmp_path, {"hub.py": CODE.encode()})
    assert main(["-C", str(tmp_path), "show", "login"]) == 0
    answer = capsys.readouterr().out
    assert "REDACTED" in answer and "hub.py:3" in answer and BODY[:12] not in answer


def test_the_file_of_a_coverage_services_token_is_a_secret():
    assert is_secret("", ".coveralls.yml")
