"""Rebuild game/cldr, the letter rules of every language that game/languages.py does not define."""

import argparse
import re
import sys
from dataclasses import fields, replace
from pathlib import Path
from unicodedata import category, lookup, name, normalize

from hangmind.game.alphabet import is_letter
from hangmind.game.languages import LANGUAGES, LATIN, Language
from tools.wordlists.packages import Package

CORE = Package("npm", "cldr-core", "48.2.0", "5310e0c7a06c1feb83dc8e54")
LETTERS = Package("npm", "cldr-misc-full", "48.2.0", "c6ba8384d7ea8701cf86935d")
NAMES = Package("npm", "cldr-localenames-full", "48.2.0", "7f2ac7fd3b5d90f56ad127f9")

_FOLDER = Path(__file__).parents[1] / "src" / "hangmind" / "game" / "cldr"

# A language is common if CLDR covers it well, or if it is one of these.
_ALSO = "fy haw ku la lb mt om rw sa sr-Latn ug yi".split()
_IDEOGRAPHIC = ("zh", "yue")
# Letters of their own that CLDR's index or its main letters leave out.
_OWN = {"bs": "đ", "dsb": "ěńóŕ", "eo": "ŭ", "eu": "ñ", "hsb": "ěńóř", "pcm": "ẹọ", "wo": "ñ"}
_OWN |= {"yo": "ẹọṣ", "ur": "ں", "mr": "ँ़ऍऱ", "ml": "ംഃാിീുൂൃെേൈൊോൌൗ്ൺൻർൽൾ"}
# CLDR has no letters for Latin, and no name.
_LATIN = Language("la", "Latina", LATIN, "āēīōūȳ")

# Other ways to write a letter, and those that are like an accent, which strict rules keep.
_VARIANTS = {
    "fa": {"ك": "ک", "ي": "ی", "ى": "ی"},
    "ur": {"ك": "ک", "ي": "ی", "ى": "ی", "ه": "ہ"},
    "ro": {"ş": "ș", "ţ": "ț"},
}
_FOLDED = {
    "ar": {"ى": "ي", "ٱ": "ا"},
    "fa": {"ة": "ه", "ۀ": "ه", "ئ": "ی"},
    "ur": {"آ": "ا", "ؤ": "و", "ئ": "ی"},
}
_CODE_PAGES = {
    "cp1250": "bs cs dsb hr hsb hu ro sk sl sq sr-Latn",
    "cp1251": "CYRILLIC",
    "cp1254": "az ku",
    "cp1255": "HEBREW",
    "cp1256": "ARABIC",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
}
# The Korean keyboard has no key for these, so they are typed, and played, as two.
_JAMO_PAIRS = """ㅘㅗㅏ ㅙㅗㅐ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅔ ㅟㅜㅣ ㅢㅡㅣ ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㄺㄹㄱ
    ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ ㅄㅂㅅ"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.alphabets", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 on a change")
    check = parser.parse_args().check
    for file, text in {"__init__.py": _module(), "NOTICE.txt": _notice()}.items():
        if not check:
            (_FOLDER / file).write_text(text, encoding="utf-8", newline="\n")
        elif (_FOLDER / file).read_text(encoding="utf-8") != text:
            sys.exit(f"{file} is not what the build gives.")


def _codes() -> list[str]:
    levels = CORE.json("package/coverageLevels.json")["coverageLevels"]
    common = {code for code, level in levels.items() if level != "basic" and "-" not in code}
    return sorted(common.union(_ALSO).difference(LANGUAGES, _IDEOGRAPHIC))


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def _members(unicode_set: str) -> list[str]:
    """The letters and digraphs of `[a b {ch}]`."""
    text = re.sub(r"\\u[0-9A-F]{4}", "", unicode_set.strip("[]")).replace("İ", "i").lower()
    return [normalize("NFC", each.strip("{}*")) for each in re.findall(r"\{.*?\}|\S", text)]


def _letters(members: list[str]) -> list[str]:
    apostrophes = "ʼʻ"
    return [c for c in dict.fromkeys("".join(members)) if is_letter(c) and c not in apostrophes]


def _language(code: str) -> Language:
    if code == _LATIN.code:
        return _LATIN
    sets = LETTERS.json(f"package/main/{code}/characters.json")["main"][code]["characters"]
    main, index = _members(sets["exemplarCharacters"]), _members(sets.get("index", ""))
    letters = _letters([*sorted(main, key=len), _OWN.get(code, "")])
    script = name(letters[len(letters) // 2]).split()[0]
    layout = LETTERS.json(f"package/main/{code}/layout.json")["main"][code]["layout"]
    names = NAMES.json(f"package/main/{code}/languages.json")["main"][code]["localeDisplayNames"]
    own_name = names["languages"].get(code) or f"{names['languages'][code[:2]]} ({code[3:]})"
    pages = [page for page, users in _CODE_PAGES.items() if {code, script} & set(users.split())]
    language = Language(
        code,
        own_name if script == "GEORGIAN" else own_name[0].upper() + own_name[1:],
        "".join(letters),
        spelled_out=_VARIANTS.get(code, {}),
        code_page=pages[0] if pages else "cp1252",
        direction="rtl" if layout["orientation"]["characterOrder"] == "right-to-left" else "ltr",
    )
    if script == "LATIN":
        return _latin(language, index or list(LATIN))
    rules = {"ja": _japanese, "ko": _korean, "ARABIC": _arabic, "HEBREW": _hebrew}
    if rule := rules.get(code) or rules.get(script):
        return rule(language)
    if script == "GEORGIAN":  # its capitals are for headlines alone
        return replace(language, capitals={letter: letter for letter in letters})
    if script == "CYRILLIC":  # the index has letters that only loan words use
        return replace(language, letters=_merged(_letters(index), letters))
    # A keyboard reads best with the letters first and their signs after them.
    return replace(language, letters="".join(sorted(letters, key=lambda c: not c.isalpha())))


def _merged(letters: list[str], more: list[str] | str) -> str:
    """`letters`, with each of `more` that it lacks put before the one that follows it there."""
    merged, place = list(letters), 0
    for letter in more:
        if letter not in merged:
            while place < len(merged) and merged[place] not in more:
                place += 1
            merged.insert(place, letter)
        place = merged.index(letter) + 1
    return "".join(merged)


def _latin(language: Language, index: list[str]) -> Language:
    """The index letters are keys, and so is all of a to z, for the sake of loan words."""
    singles = _letters([each for each in index if len(each) == 1])
    own = {*singles, *_OWN.get(language.code, "")}
    others = [c for c in language.letters if c not in LATIN or c in own]
    unfoldable = [c for c in others if c in own or normalize("NFD", c) == c]
    keys = _merged(list(_merged(singles, unfoldable)), LATIN)
    accented = [letter for letter in language.letters if letter not in keys]
    # Vietnamese ấ is â with a tone, not a with two accents.
    folded = {
        letter: base
        for letter in accented
        for mark in normalize("NFD", letter)[1:]
        if (base := normalize("NFC", normalize("NFD", letter)[0] + mark)) in keys
    }
    ligatures = {one: two for one, two in LANGUAGES["en"].spelled_out.items() if one not in keys}
    return replace(
        language,
        letters=keys,
        accented="".join(accented),
        folded=folded,
        spelled_out=ligatures | dict(language.spelled_out),
        capitals=LANGUAGES["tr"].capitals if "ı" in keys else {},
        digraphs=tuple(each for each in index if len(each) > 1 and set(each) <= set(keys)),
    )


def _points(first: str, last: str) -> dict[str, str]:
    """Vowel points are seldom written, so they are not played."""
    return {c: "" for c in _span(first, last) if category(c) == "Mn"}


def _arabic(language: Language) -> Language:
    folded, letters = _FOLDED.get(language.code, {}), language.letters
    marked = [c for c in letters if normalize("NFD", c)[0] in letters.replace(c, "")]
    accented = "".join(dict.fromkeys([*marked, *folded]))
    unplayed = _points("\u064b", "\u0670") | {"\N{ARABIC TATWEEL}": ""}
    return replace(
        language,
        letters="".join(c for c in letters if c not in accented),
        accented=accented,
        folded=folded,
        spelled_out=unplayed | dict(language.spelled_out),
    )


def _hebrew(language: Language) -> Language:
    finals = {c: lookup(name(c).replace("FINAL ", "")) for c in "ךםןףץ"}
    ligatures = {"װ": "וו", "ױ": "וי", "ײ": "יי"}
    return replace(
        language,
        letters="".join(c for c in _span("א", "ת") if c not in finals),
        spelled_out=finals | ligatures | _points("\u0591", "\u05c7"),
    )


def _japanese(language: Language) -> Language:
    hiragana = _span("ぁ", "ゖ")
    letters = "".join(c for c in hiragana if c not in "ゎゐゑゕゖ") + "ー"
    katakana = dict(zip(_span("ァ", "ヶ"), hiragana, strict=True))
    return replace(language, letters=letters, spelled_out=katakana)


def _korean(language: Language) -> Language:
    pairs = {each[0]: each[1:] for each in _JAMO_PAIRS.split()}
    # These are the parts that Unicode takes a syllable into. The keys are their lone forms.
    parts = _span("\u1100", "\u1112") + _span("\u1161", "\u1175") + _span("\u11a8", "\u11c2")
    lone = {part: lookup(f"HANGUL LETTER {name(part).split()[-1]}") for part in parts}
    return replace(
        language,
        letters="".join(c for c in _span("ㄱ", "ㅣ") if c not in pairs),
        spelled_out={part: pairs.get(jamo, jamo) for part, jamo in lone.items()} | pairs,
    )


def _module() -> str:
    default, lines = Language("", "", ""), []
    for language in map(_language, _codes()):
        given = [(each.name, getattr(language, each.name)) for each in fields(language)]
        arguments = (f"{key}={value!r}" for key, value in given if value != getattr(default, key))
        lines.append(f"    Language({', '.join(arguments)}),\n")
    english = NAMES.json("package/main/en/languages.json")["main"]["en"]["localeDisplayNames"]
    names = {code: english["languages"][code.partition("-")[0]] for code in [*LANGUAGES, *_codes()]}
    return (
        '"""More letter rules, which tools/alphabets.py builds from CLDR. See NOTICE.txt."""\n'
        "# ruff: noqa: E501\n\nfrom hangmind.game.languages import Language\n\n"
        f"# fmt: off\nCLDR_LANGUAGES = (\n{''.join(lines)})\n"
        f"ENGLISH_NAMES = {names!r}\n"
    )


def _notice() -> str:
    return (
        "The letters, names and directions in this folder come from the Unicode Common Locale\n"
        f"Data Repository, in these packages:\n\n{CORE}\n{LETTERS}\n{NAMES}\n\n"
        "Changes: tools/alphabets.py chooses which letters are keys and which play as another,\n"
        "and adds a few letters, the code pages and the rules for Latin.\n\n"
        + LETTERS.text("package/LICENSE")
    )


if __name__ == "__main__":
    main()
