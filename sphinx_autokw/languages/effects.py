"""What code does to the world outside its program, as far as calls of well-known libraries show it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import StrEnum

from ..model.facts import Facts
from ..model.kinds import FUNCTION_KINDS
from ..model.record import Record
from ..text.tokens import Style, unpack


class EffectKind(StrEnum):
    """Each value is how a page says it."""

    PROCESS = "starts processes"
    NETWORK = "uses the network"
    DATABASE = "uses a database"
    WRITE = "writes files"
    DELETE = "deletes files"


class Effect(Record):
    """One call that has an effect."""

    kind: EffectKind
    #: The function that is called, such as `subprocess.run`.
    call: str
    line: int
    #: The innermost function that it stands in. Empty at the top level.
    owner: str


_HTTP = "get post put patch delete head request"
_NODE_WRITES = "writeFile writeFileSync appendFile appendFileSync createWriteStream copyFile copyFileSync"
#: By language and effect: libraries, each with its functions. The empty library holds the built-in ones.
#: A function with a dot in front is a method of any object, in a file that imports the library.
_CALLS: dict[str, dict[EffectKind, dict[str, str]]] = {
    "python": {
        EffectKind.PROCESS: {
            "subprocess": "run call check_call check_output Popen getoutput getstatusoutput",
            "os": "system popen fork execv execve execvp execvpe posix_spawn",
            "asyncio": "create_subprocess_exec create_subprocess_shell",
            "multiprocessing": "Process Pool",
            "pexpect": "spawn",
        },
        EffectKind.NETWORK: {
            "requests": f"{_HTTP} Session session",
            "httpx": f"{_HTTP} stream Client AsyncClient",
            "aiohttp": "ClientSession request",
            "urllib3": "PoolManager request",
            "urllib.request": "urlopen urlretrieve",
            "http.client": "HTTPConnection HTTPSConnection",
            "socket": "create_connection create_server getaddrinfo .connect .listen .sendall",
            "asyncio": "open_connection start_server",
            "smtplib": "SMTP SMTP_SSL",
            "boto3": "client resource",
        },
        EffectKind.DATABASE: {
            **dict.fromkeys(("sqlite3", "psycopg", "psycopg2", "asyncpg", "pymysql"), "connect"),
            "sqlalchemy": "engine_from_config create_engine .commit .scalars",
            "sqlmodel": "create_engine .commit .exec",
        },
        EffectKind.WRITE: {
            "": "open .open .write_text .write_bytes",
            "shutil": "copy copy2 copyfile copytree move unpack_archive",
            "os": "replace",
            "tarfile": ".extractall",
            "zipfile": ".extractall",
        },
        EffectKind.DELETE: {"shutil": "rmtree", "os": "remove unlink rmdir", "pathlib": ".unlink"},
    },
    "javascript": {
        EffectKind.PROCESS: {"child_process": "spawn spawnSync exec execSync execFile execFileSync fork"},
        EffectKind.NETWORK: {
            "": "fetch XMLHttpRequest WebSocket",
            "axios": _HTTP,
            **dict.fromkeys(("http", "https", "net"), "get request connect createServer"),
        },
        EffectKind.WRITE: dict.fromkeys(("fs", "fs.promises"), _NODE_WRITES),
        EffectKind.DELETE: dict.fromkeys(("fs", "fs.promises"), "rm rmSync unlink unlinkSync"),
    },
    "rust": {
        EffectKind.PROCESS: dict.fromkeys(("std.process", "tokio.process"), "Command.new"),
        EffectKind.NETWORK: {
            **dict.fromkeys(("std.net", "tokio.net"), "TcpStream.connect TcpListener.bind UdpSocket.bind"),
            "reqwest": "get Client.new Client.builder",
            "ureq": "get post .call",
        },
        EffectKind.WRITE: dict.fromkeys(("std.fs", "tokio.fs"), "write copy File.create"),
        EffectKind.DELETE: dict.fromkeys(("std.fs", "tokio.fs"), "remove_file remove_dir_all"),
    },
    "go": {
        EffectKind.PROCESS: {"os.exec": "Command CommandContext"},
        EffectKind.NETWORK: {
            "net.http": "Get Post PostForm ListenAndServe ListenAndServeTLS .ListenAndServe",
            "net": "Dial Listen",
        },
        EffectKind.DATABASE: {"database.sql": "Open .QueryRow .QueryContext .ExecContext"},
        EffectKind.WRITE: {"os": "WriteFile Create CreateTemp"},
        EffectKind.DELETE: {"os": "Remove RemoveAll"},
    },
    "java": {
        EffectKind.PROCESS: {"": "ProcessBuilder"},
        EffectKind.NETWORK: {"java.net": "Socket ServerSocket .openConnection"},
        EffectKind.DATABASE: {"java.sql": ".executeQuery .executeUpdate"},
        EffectKind.WRITE: {
            "java.io": "FileOutputStream FileWriter",
            "java.nio.file": "Files.write Files.writeString Files.copy Files.newBufferedWriter",
        },
        EffectKind.DELETE: {"java.nio.file": "Files.delete Files.deleteIfExists"},
    },
    "c": {
        EffectKind.PROCESS: {"": "fork execv execve execvp popen posix_spawn CreateProcessA CreateProcessW"},
        EffectKind.NETWORK: {"": "getaddrinfo recvfrom sendto curl_easy_perform"},
        EffectKind.WRITE: {"": "fopen"},
        EffectKind.DELETE: {"": "unlink"},
    },
}
_SAME_LIBRARIES = dict.fromkeys(("jsx", "typescript", "tsx", "vue", "svelte"), "javascript") | {"cpp": "c"}
#: These write only if a mode among their arguments says so.
_OPENERS = ("open", ".open", "fopen")
_WRITING_MODE = re.compile(r"""(?:[^()]|\([^()]*\))*?["'][bt]?[wax][bt+]{0,2}["']""").match
_NOWHERE = ("os.devnull", '"/dev/')
_STARTS_A_COMMAND = re.compile(r"\.(?:spawn|output|status|exec)\(\)").search
_OF_A_SOCKET = (".connect", ".listen", ".sendall")
_SEPARATOR = re.compile(r"::|[./]")
_QUALIFIER = re.compile(r"(?:\w+(?:\.|::))*\Z")
_NOT_CODE = (Style.STRING, Style.DOCSTRING, Style.COMMENT)


def effects_of(facts: Facts) -> tuple[Effect, ...]:
    """In the order of the text. A call by another name, or through another library, is not seen."""
    language = _SAME_LIBRARIES.get(facts.language, facts.language)
    if language not in _CALLS or facts.machine_made:
        return ()
    effects = []
    for offset, kind, call in _calls(facts, language):
        if any(start <= offset < end and style in _NOT_CODE for start, end, style in unpack(facts.tokens)):
            continue
        line = facts.text.count("\n", 0, offset) + 1
        around = [each for each in facts.symbols if each.line <= line <= each.end_line]
        if not any(each.test_only for each in around):
            owners = [each.name for each in around if each.kind in FUNCTION_KINDS]
            effects.append(Effect(kind, call, line, owners[-1] if owners else ""))
    return tuple(effects)


def _calls(facts: Facts, language: str) -> Iterator[tuple[int, EffectKind, str]]:
    text, imported = facts.text, _imported_names(facts)
    functions = _functions(language, frozenset(name.partition(".")[0] for name in imported.values()))
    own = {symbol.short_name for symbol in facts.symbols}
    last_parts = sorted({name.rpartition(".")[2] for name in functions})
    if not any(f"{name}(" in text for name in last_parts):
        return
    for found in re.finditer(rf"\b({'|'.join(last_parts)})\(", text):
        qualifier = _QUALIFIER.search(text, max(found.start() - 60, 0), found.start())
        assert qualifier
        written = qualifier[0] + found[1]
        head, *rest = _SEPARATOR.split(written)
        names = []
        if not text.endswith((".", "->"), 0, qualifier.start()) and head not in own:
            names.append(".".join([imported.get(head, head), *rest]))
        if text.endswith(".", 0, found.start()) and found[1] not in own:
            names.append(f".{found[1]}")
        for name in names:
            if name in functions and _acts(name, text, found.end()):
                yield found.start(), functions[name], found[1] if name[0] == "." else written
                break


def _acts(name: str, text: str, arguments: int) -> bool:
    """Whether a call has its effect, by the arguments at an offset and by the kind of the file's sockets."""
    if text.startswith(_NOWHERE, arguments):
        return False
    if name in _OPENERS:
        return bool(_WRITING_MODE(text, arguments))
    # A command may only be put together here.
    if name.endswith("Command.new"):
        return bool(_STARTS_A_COMMAND(text))
    return name not in _OF_A_SOCKET or "AF_UNIX" not in text or "AF_INET" in text


def _imported_names(facts: Facts) -> dict[str, str]:
    """By the name that the file uses: the dotted name of what it imports."""
    names: dict[str, str] = {}
    for written in facts.imports:
        parts = _SEPARATOR.split(written.name.removeprefix("node:"))
        module = ".".join(parts)
        names |= {parts[-1]: module} | {member: f"{module}.{member}" for member in written.members}
    return names


def _functions(language: str, packages: frozenset[str]) -> dict[str, EffectKind]:
    """By dotted name: those that are built in, or in one of these top-level packages."""
    return {
        name if name[0] == "." or not library else f"{library}.{name}": kind
        for kind, libraries in _CALLS[language].items()
        for library, names in libraries.items()
        if not library or library.partition(".")[0] in packages
        for name in names.split()
    }
