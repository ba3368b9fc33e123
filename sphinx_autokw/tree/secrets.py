"""Files that hold credentials, known by their names or by their content."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import translate
from functools import cache


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_FOLDERS = frozenset(
    _words("""
    .ssh .aws .azure .gnupg .kube .secrets .oci .gcloud .gsutil .m2 .terraform .terraform.d .password-store
    .subversion .pulumi .aliyun .minikube .bash_sessions .zsh_sessions
""")
)
_NAMES = frozenset(
    _words("""
    .env .envrc .flaskenv .pypirc .netrc _netrc .npmrc .pgpass pgpass.conf .pg_service.conf .my.cnf
    .mylogin.cnf .htpasswd .htdigest .dockercfg .dockerconfigjson .git-credentials .gitcookies credentials
    .credentials credentials.json .credentials.json credentials.toml credentials.yml credentials.yaml
    credentials.db credentials.ini credentials.csv credentials.tfrc.json
    application_default_credentials.json accesstokens.json access_tokens.db .secrets secrets.json
    secrets.toml secrets.yml secrets.yaml kubeconfig kubeconfig.yml kubeconfig.yaml .boto .s3cfg
    .passwd-s3fs rclone.conf .rclone.conf .vault-token .vault_pass .vault-pass .vault_pass.txt
    .vault_password .terraformrc terraform.rc .databrickscfg .authinfo .authinfo.gpg .msmtprc .fetchmailrc
    .smbcredentials .sentryclirc .dev.vars kaggle.json secring.gpg .history .histfile .rhistory fish_history
    consolehost_history.txt .viminfo .lesshst .zhistory .irb-history .dbshell adc.json .ftpconfig
    sftp-config.json galaxy_token .coveralls.yml
""")
)
_ENDINGS = _words("""
    .env .pem .key .p8 .p12 .pfx .ppk .pkcs12 .jks .keystore .kdbx .keytab .keychain .ovpn .kubeconfig
    .tfvars .tfvars.json .tfstate .publishsettings _accesskeys.csv
""")
_BEGINNINGS = _words(".env. .env- .env_ .envrc. .secrets. id_rsa id_dsa id_ecdsa id_ed25519")
_PATTERNS = (".*_history", "client_secret*.json", "service?account*key*.json", "*-firebase-adminsdk-*.json")
_MATCHES_PATTERN = re.compile("|".join(map(translate, _PATTERNS))).match
#: Most files end so, and need no closer look.
_CODE = _words(".py .pyi .h .c .cpp .rs .go .java .ts .js .html .rst")
#: These names say nothing without their folder's.
_IN_FOLDERS = {
    ".docker": "config.json",
    "containers": "auth.json",
    ".composer": "auth.json",
    "composer": "auth.json",
    "gh": "hosts.yml",
    "pypoetry": "auth.toml",
    "huggingface": "token",
    ".huggingface": "token",
    "doctl": "config.yaml",
    "glab-cli": "config.yml",
    ".fly": "config.yml",
    ".gradle": "gradle.properties",
    ".vscode": "sftp.json",
}
#: What editors, merge tools, file managers and people add to the name of a copy.
_COPY = re.compile(
    r"(?:~\d*~?|[._-](?:bak|bkp?|backup|old|orig|original|save|saved|copy|prev|new|te?mp|sw[a-p]|rej|disabled)\d*"
    r"|[._-]\d[\d._t-]*|\.|(?: -)? copy(?: \d+)?| ?\(\d+\)| \d+)(?P<suffix>\.(?:json|toml|ya?ml|ini|csv))?\Z"
)

_HEADER = rb"(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----|---- BEGIN SSH2 [A-Z ]*PRIVATE KEY ----)"
#: In the midst of other text, a header with no body is only talk of a key.
_KEYS = (
    rb"\A(?:\xef\xbb\xbf)?\s*" + _HEADER,
    rb'"private_key":\s*"' + _HEADER,
    _HEADER + rb"[ \t]*(?:\r?\n\s*|(?:\\r)?\\n)[A-Za-z0-9+/=]{6,}[ \t]*[\r\n\\]",
    # The body may stand in a comment or a list of strings, or after lines that say how it is encrypted.
    _HEADER + rb"(?:(?!-----END).){0,400}?(?<![\w+/])(?=[A-Za-z+/]{0,47}\d)[A-Za-z0-9+/]{48}",
    rb"PuTTY-User-Key-File-\d: .{0,4000}?\nPrivate-Lines: \d",
    rb"AGE-SECRET-KEY-1[0-9A-Z]{58}",
    # Kubernetes encodes the whole key again, header and all.
    rb"client-key-data\"?: *\"?LS0tLS1CRUdJTi[A-Za-z0-9+/]{48}",
)
#: Each of the keys holds one of these.
_KEY_SIGNS = (b"PRIVATE KEY", b"Private-Lines", b"AGE-SECRET-KEY", b"client-key-data")


def is_secret(folder_name: str, name: str) -> bool:
    """Whether a file is a well-known store of credentials, or a copy of one."""
    if folder_name in _IN_FOLDERS and _IN_FOLDERS[folder_name] in _originals(name):
        return True
    return _is_secret_anywhere(name)


@cache
def is_secret_folder(name: str) -> bool:
    """Whether a folder is a well-known store of credentials, or a copy of one."""
    return name.startswith(".") and not _FOLDERS.isdisjoint(_originals(name))


@cache
def _is_secret_anywhere(name: str) -> bool:
    if name.endswith(_CODE) and not name.startswith("."):
        return False
    return any(map(_is_secret_name, _originals(name)))


def _originals(name: str) -> Iterator[str]:
    """The name itself, and each that it may be a copy of."""
    name, shorter = "", name.lower()
    while shorter != name:
        name = shorter
        yield name
        shorter = _COPY.sub(r"\g<suffix>", name.strip("#").removeprefix("copy of "))
        if name.endswith((".swp", ".swo")):
            yield shorter.removeprefix(".")


def _is_secret_name(name: str) -> bool:
    return (
        name in _NAMES
        or name.endswith(_ENDINGS)
        or name.startswith(_BEGINNINGS)
        or bool(_MATCHES_PATTERN(name))
    )


def holds_private_key(content: bytes) -> bool:
    """Whether a private key stands anywhere in it."""
    # The patterns alone would take longer than reading and hashing the file.
    if not any(sign in content for sign in _KEY_SIGNS):
        return False
    return any(re.search(key, content, re.DOTALL) for key in _KEYS)
