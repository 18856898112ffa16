"""Hunspell's spelling dictionaries: a count, and then a stem on each line, as in `otter/SM`."""

import re
from dataclasses import dataclass

from hangmind.game.text import tr, tr_plural
from hangmind.words.builder import WordListBuilder

_NO_WORD = (b"ONLYINCOMPOUND", b"NEEDAFFIX", b"PSEUDOROOT", b"FORBIDDENWORD", b"NOSUGGEST")
_STEM = re.compile(r"([^/\t]*?)(?:/(\S*)|\t|\s\w\w:|$)")
_FLAGGED = re.compile(r"[^\s/]+/\S+")


@dataclass(frozen=True)
class Affixes:
    """What the `.aff` file beside a dictionary says of it."""

    encoding: str = ""
    flag: str = "."
    """The pattern of one flag."""
    unwanted: frozenset[str] = frozenset()
    """The flags of stems that are no words by themselves, or are offensive."""
    aliases: tuple[str, ...] = ()
    """Sets of flags, for which a stem may give a number."""

    @classmethod
    def parse(cls, content: bytes) -> "Affixes":
        settings = re.findall(rb"^(?:\xef\xbb\xbf)?([A-Z]+)[ \t]+(\S+)", content, re.M)
        said = {key: value.decode(errors="replace") for key, value in settings}
        return cls(
            said.get(b"SET", "").removeprefix("microsoft-").removesuffix("-2533"),
            {"long": "..", "num": r"\d+"}.get(said.get(b"FLAG", ""), "."),
            frozenset(said[key] for key in _NO_WORD if key in said),
            tuple(value.decode(errors="replace") for key, value in settings if key == b"AF"),
        )

    def rejects(self, flags: str) -> bool:
        if flags.isdecimal() and len(flags) < 9 and int(flags) < len(self.aliases):
            flags = self.aliases[int(flags)]  # the first `AF` line is their count
        return not self.unwanted.isdisjoint(re.findall(self.flag, flags))


# The flags of igerman98, from which the German dictionaries come, for when the `.aff` is not there.
_GERMAN = Affixes(unwanted=frozenset("ohdn"))


def read_hunspell(lines: list[str], suffix: str, affixes: Affixes, into: WordListBuilder) -> bool:
    """Read the stems of a Hunspell dictionary, if this is one; else False."""
    if not re.match(r"\d+\s*(?:#|$)", lines[0]):
        return False
    if suffix != ".dic" and not any(map(_FLAGGED.fullmatch, lines[1:500])):
        return False
    is_german = into.alphabet.language.code == "de" or "igerman98" in "".join(lines[:20])
    if is_german and affixes == Affixes():
        affixes = _GERMAN
    stems, dropped = [""], 0
    for line in lines[1:]:
        found = _STEM.match(line) if not line.isalpha() else None
        if found and found[2] and affixes.unwanted and affixes.rejects(found[2]):
            dropped += 1
            stems.append("")
        else:
            stems.append(found[1] if found else line)
    into.note(tr("This is a Hunspell dictionary: its stems are read, without their endings."))
    if dropped:
        into.note(
            tr_plural(
                "Left out: {count} stem marked as part of a word or as unfit.",
                "Left out: {count} stems marked as part of a word or as unfit.",
                dropped,
            )
        )
    for index in into.add_plain(stems):
        if stems[index].strip() and not stems[index].startswith("#"):
            into.add(index + 1, stems[index])
    return True
