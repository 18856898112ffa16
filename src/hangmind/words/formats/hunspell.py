"""Hunspell's spelling dictionaries: a count, and then a stem on each line, as in `otter/SM`."""

import re
from dataclasses import dataclass
from functools import cached_property

from hangmind.game.text import tr, tr_plural
from hangmind.words.builder import WordListBuilder

_NO_WORD = (b"ONLYINCOMPOUND", b"FORBIDDENWORD", b"NOSUGGEST")
_BOUND = (b"NEEDAFFIX", b"PSEUDOROOT")
# A suffix that adds what it strips, as in `SFX S. 0 0` or `SFX a0 er er`.
_EMPTY_SUFFIX = re.compile(rb"^SFX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\2(?:/(\S*))?\s", re.M)
_STEM = re.compile(r"([^/\t]*?)(?:/(\S*)|\t|\s\w\w:|$)")
_FLAGGED = re.compile(r"[^\s/]+/\S+")


@dataclass(frozen=True)
class Affixes:
    """What the `.aff` file beside a dictionary says of it."""

    encoding: str = ""
    flag: str = "."
    """The pattern of one flag."""
    unwanted: frozenset[str] = frozenset()
    """The flags of stems that are only parts of compounds, or are offensive."""
    bound: frozenset[str] = frozenset()
    """The flags of stems that are words only with an affix."""
    empty_suffixes: tuple[tuple[str, str], ...] = ()
    """The flag and the further flags of each suffix that leaves a stem as it is."""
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
            frozenset(said[key] for key in _BOUND if key in said),
            tuple(
                (flag.decode(errors="replace"), further.decode(errors="replace"))
                for flag, _, further in _EMPTY_SUFFIX.findall(content)
            ),
            tuple(value.decode(errors="replace") for key, value in settings if key == b"AF"),
        )

    def _flags(self, written: str) -> set[str]:
        if written.isdecimal() and len(written) < 9 and int(written) < len(self.aliases):
            written = self.aliases[int(written)]  # the first `AF` line is their count
        return set(re.findall(self.flag, written))

    @cached_property
    def _freeing(self) -> set[str]:
        """The flags with which a bound stem is a word as it stands."""
        limiting = self.unwanted | self.bound
        return {
            flag for flag, further in self.empty_suffixes if not limiting & self._flags(further)
        }

    def rejects(self, written: str) -> bool:
        flags = self._flags(written)
        return bool(flags & self.unwanted or (flags & self.bound and not flags & self._freeing))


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
        if found and found[2] and affixes.rejects(found[2]):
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
