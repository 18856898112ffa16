"""What people call their columns and their lists, in many languages."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from hangmind.game.alphabet import Alphabet
from hangmind.game.languages import ARTICLES, LANGUAGES
from hangmind.words.result import Role

Meaning = Role | Literal["side", "other"]

# Within a role, an earlier name wins: beside "Word", "Answer" is not the word.
_NAMES: dict[Meaning, str] = {
    "word": """word words palabra palabras mot mots wort wörter palavra palavras parola parole
        woord woorden слово слова ord słowo słowa wyraz kelime kelimeler sözcük λέξη λέξεις
        slovo sana szó szavak kata từmới từvựng cuvânt كلمة الكلمة واژه کلمه מילה शब्द 단어 単語
        单词 headword keyword term terms término terme begriff termo termine термин phrase
        phrases frase фраза vocabulary vocab vocabulario vocabulaire vokabel vokabeln vocabolo
        wordlist lemma woerter hasło hasła 词 词语 词汇 secret entry answer answers respuesta
        réponse antwort lösung resposta risposta antwoord ответ solution spelling spellings
        expression text puzzle""",
    "clue": """clue clues hint hints pista pistas indice hinweis tipp dica indizio suggerimento
        aanwijzing подсказка ledtråd podpowiedź wskazówka ipucu στοιχείο υπόδειξη definition
        definitions definición definição definizione definitie определение definicja tanım
        ορισμός meaning meanings significado signification sens bedeutung significato betekenis
        значение betydelse znaczenie anlam σημασία description descripción beschreibung
        descrição descrizione omschrijving beschrijving описание explanation erklärung gloss def
        translation traducción traduction übersetzung tradução traduzione vertaling перевод
        question pregunta frage pergunta domanda vraag вопрос prompt översättning tłumaczenie
        překlad význam переклад значення معنى المعنى معنی ترجمة פירוש תרגום अर्थ 뜻 의미 意味
        释义 意思 解释 翻译 means trans desc defn nghĩa arti jelentés""",
    "category": """category categories categoría catégorie kategorie категория kategori
        kategoria κατηγορία topic theme tema thema тема temat konu θέμα subject group grupo
        groupe gruppe gruppo groep группа deck genre tag tags""",
    "weight": """weight weights peso poids gewicht gewichtung вес vikt waga ağırlık βάρος
        frequency freq frecuencia fréquence häufigkeit frequência frequenza frequentie частота
        frekvens częstość sıklık συχνότητα count counts occurrences anzahl aantal количество
        probability""",
    # Either side of a card, which may be the word or its clue.
    "side": """front back vorderseite rückseite recto verso name english spanish french german
        portuguese italian dutch russian swedish polish turkish greek arabic chinese mandarin
        czech danish finnish hebrew hindi hungarian indonesian irish japanese korean latin
        norwegian persian romanian thai ukrainian vietnamese welsh español inglés francés alemán
        français anglais allemand espagnol deutsch englisch französisch spanisch latein
        português inglês italiano inglese nederlands engels русский английский svenska engelska
        polski angielski türkçe ingilizce ελληνικά αγγλικά 英语 英文 中文 汉字 hanzi kanji 英語
        日本語 영어 한국어 infinitive infinitiv infinitif infinitivo verb verbe verbo present""",
    "other": """id no nr num number número nummer номер index rank note notes notas comment
        comments remarks example examples sentence ejemplo exemple beispiel exemplo esempio
        voorbeeld пример pos speech type level difficulty length letters date week unit lesson
        module chapter grade source language article artikel gender plural pronunciation
        transcription phonetic ipa reading romaji romanji furigana pinyin hiragana kana
        transliteration pron image picture audio sound url guid notetype link past participle
        preterite präteritum praeteritum perfekt partizip prétérit participe pasado participio""",
}
_LANGUAGE_CODES = {*LANGUAGES, *"ar cs ja ko uk zh eng fra deu ger spa ita rus".split()}
_CONTAINERS = ("list", "array", "bank")  # as in `hintList`
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LETTERS = re.compile(r"[^\W\d_]+")
_NUMBERED_TITLE = re.compile(
    r"""\b(?:week|unit|lesson|chapter|list|grade|year|level|set|semana|unidad|lección|semaine|leçon
        |woche|klasse|lektion|lição|settimana|lezione|les|неделя|урок|lekcja|lekce
    )\ ?\#?\d{1,2}\b""",
    re.I | re.X,
)
_DECORATED = re.compile(
    r""".*[:：] | \[[^][]+\] | (==+|--+|\*\*\*+|~~+).+\1 | Name[:,]?\ ?___.*
    | (?:Topic|Title|Subject|Category|Name|Class|Date)[:,]\ [A-Z\d]\w*(?:\ \w+){0,2}""",
    re.X,
)
_NAMED_TITLE = re.compile(
    r"""\b(?:word|spelling|vocab|vocabulary)\ (?:list|words|test)\b
    | ^(?:\S+\ ){1,3}(?:words|vocabulary|spellings)$ | ^(?:vocabulary|glossary|terms\ in\ this)\W
    | ^(?:lista|liste|list)\ (?:de|di|of)\b | ^список\ слов""",
    re.I | re.X,
)


class Name(NamedTuple):
    meaning: Meaning
    is_loose: bool
    """Whether only the last of its words is known."""
    rank: int


def _plain(text: str) -> str:
    return _without_accents().keys(text).replace("ı", "i")


@cache
def _without_accents() -> Alphabet:
    return Alphabet.of("el")  # folds Greek accents as well as Latin ones


@cache
def _names() -> dict[str, Name]:
    return {
        "".join(_LETTERS.findall(name)): Name(meaning, False, rank)
        for meaning, names in _NAMES.items()
        for rank, name in enumerate(_plain(names).split())
    }


def known_name(heading: str) -> Name | None:
    """What a column of this name holds. Of two names for one thing, the lesser is the better."""
    return _known_name(heading[:60].strip())


@lru_cache(maxsize=1024)
def _known_name(heading: str) -> Name | None:
    if heading in ("#", "№"):
        return Name("other", False, 0)
    if heading.lower() in _LANGUAGE_CODES:
        return Name("side", False, 0)
    bare = re.sub(r"\(.*?\)|\[.*?\]", "", heading)
    words = _LETTERS.findall(_plain(_HUMP.sub(" ", bare)))
    if (
        not 1 <= len(words) <= 3
        or heading[:1].isdecimal()
        or words[0] in ARTICLES
        or "__" in heading
    ):
        return None
    if words[1:] and words[-1] in _CONTAINERS:
        words.pop()
    if exact := _look_up("".join(words)):
        return exact
    # The last word says what a column is: "spelling word", "word frequency".
    loose = _look_up(words[-1])
    return loose and loose._replace(is_loose=True)


def _look_up(name: str) -> Name | None:
    return _names().get(name) or _names().get(name.removesuffix("s"))


def role_of(heading: str) -> Meaning | None:
    return name.meaning if (name := known_name(heading)) else None


def names_words(heading: str) -> bool:
    """Whether this name, such as "Term" or "Spelling words", can stand only over words."""
    name = known_name(heading)
    # Those from "secret" on can stand over clues, or be the first word of a list.
    return name is not None and name.meaning == "word" and name.rank < _names()["secret"].rank


def is_called_words(key: str) -> bool:
    """Whether this is "words" or "wordList" in some language. "Phrases" may be a category."""
    name = known_name(key)
    return (
        name is not None and name[:2] == ("word", False) and name.rank < _names()["headword"].rank
    )


def is_heading(line: str) -> bool:
    """Whether a line is plainly one, such as `Birds:`, `[Birds]`, `Week 3` or `Spelling list`."""
    line = line[:200]
    is_title = _NUMBERED_TITLE.search(line) or _NAMED_TITLE.search(line)
    is_row = line.islower() or re.search(r"[,;|\t=]|\D: |\D - ", line)
    return bool(_DECORATED.fullmatch(line) or (is_title and not is_row))
