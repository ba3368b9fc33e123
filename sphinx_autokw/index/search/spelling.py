"""Names that are one slip of the hand apart."""

from .rules import SPELLING, SPELLING_END


def spelling_keys(letters: str, length: int) -> tuple[str, str]:
    """Keys of the two ends of a name of this length. A letter lies between them, so no swap spoils both."""
    head = min(length // 2, SPELLING_END)
    tail = min((length - 1) // 2, SPELLING_END)
    return f"{SPELLING}{letters[:head]}<{length}", f"{SPELLING}{letters[-tail:]}>{length}"


def is_one_slip(typed: str, name: str) -> bool:
    """Whether a letter is wrong, missing, added, or swapped with the next."""
    if typed == name:
        return False
    at = 0
    while typed[at : at + 1] == name[at : at + 1]:
        at += 1
    typed, name = typed[at:], name[at:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return typed[1:] == name[1:] or typed == name[1:] or typed[1:] == name or swapped == name
