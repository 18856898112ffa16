"""What people call their columns and their lists, in the twelve languages."""

import re
from functools import cache
from typing import Literal

from hangmind.game.alphabet import Alphabet

Role = Literal["word", "clue", "category", "weight", "other"]

# Within a role, an earlier name wins: beside "Word", "Answer" is not the word.
_NAMES: dict[Role, str] = {
    "word": """word words palabra palabras mot mots wort wörter palavra palavras parola parole
        woord woorden слово слова ord słowo słowa wyraz kelime kelimeler sözcük λέξη λέξεις
        headword keyword term terms término terme begriff termo termine термин
        phrase phrases frase фраза vocabulary vocab vocabulario vocabulaire vokabel vokabeln
        vocabolo wordlist lemma entry secret answer answers respuesta réponse antwort lösung
        resposta risposta antwoord ответ solution spelling spellings expression text""",
    "clue": """clue clues hint hints pista pistas indice hinweis tipp dica indizio suggerimento
        aanwijzing подсказка ledtråd podpowiedź wskazówka ipucu στοιχείο υπόδειξη
        definition definitions definición definição definizione definitie определение definicja
        tanım ορισμός meaning meanings significado signification sens bedeutung significato
        betekenis значение betydelse znaczenie anlam σημασία description descripción beschreibung
        descrição descrizione omschrijving beschrijving описание explanation erklärung gloss def
        translation traducción traduction übersetzung tradução traduzione vertaling перевод
        question pregunta frage pergunta domanda vraag вопрос prompt""",
    "category": """category categories categoría catégorie kategorie категория kategori kategoria
        κατηγορία topic theme tema thema тема temat konu θέμα subject group grupo groupe gruppe
        gruppo groep группа tag tags""",
    "weight": """weight weights peso poids gewicht gewichtung вес vikt waga ağırlık βάρος frequency
        freq frecuencia fréquence häufigkeit frequência frequenza frequentie частота frekvens
        częstość sıklık συχνότητα count counts occurrences anzahl aantal количество probability""",
    "other": """id no nr num number número nummer номер index rank note notes notas comment
        comments remarks example examples sentence ejemplo exemple beispiel exemplo esempio
        voorbeeld пример pos speech type level difficulty length letters date week unit lesson
        grade source language pronunciation name front back english spanish french german
        portuguese italian dutch russian español inglés français anglais deutsch englisch
        português italiano inglese nederlands engels русский английский""",
}
_TITLE = re.compile(
    r"""\b(?:week|unit|lesson|chapter|list|grade|year|semana|unidad|lección|semaine|leçon|woche
        |lektion|lição|settimana|lezione|les|неделя|урок)\ ?\#?\d
    | \b(?:word|spelling|vocab|vocabulary)\ (?:list|words|test)\b
    | \ (?:words|vocabulary|spellings)$
    | ^(?:lista|liste|list)\ (?:de|di|of)\b | ^список\ слов""",
    re.I | re.X,
)


def _plain(text: str) -> str:
    return _without_accents().keys(text).replace("ı", "i")


@cache
def _without_accents() -> Alphabet:
    return Alphabet.of("el")  # folds Greek accents as well as Latin ones


@cache
def _roles() -> dict[str, tuple[Role, int]]:
    return {
        name: (role, rank)
        for role, names in _NAMES.items()
        for rank, name in enumerate(_plain(names).split())
    }


def role_of(heading: str) -> tuple[Role, int] | None:
    """What a column of this name holds, and the name's rank among those for the same thing."""
    heading = heading[:60].strip()
    if heading in ("#", "№"):
        return "other", 0
    words = re.findall(r"[^\W_]+", _plain(re.sub(r"\(.*?\)|\[.*?\]", "", heading)))
    if not 1 <= len(words) <= 3 or words[0] in ("a", "an", "the"):
        return None
    if exact := _roles().get("".join(words)):
        return exact
    # The last word says what a column is: "spelling word", "word frequency".
    loose = _roles().get(words[-1])
    return loose and (loose[0], loose[1] + len(_roles()))


def names_words(heading: str) -> bool:
    """Whether a lone column's first cell is a name for it, such as "Word" or "Spelling words"."""
    found = role_of(heading)
    # Names from "secret" on are as likely to be the first word of a list.
    last = _roles()["secret"][1]
    return found is not None and found[0] == "word" and found[1] % len(_roles()) < last


def reads_as_title(line: str) -> bool:
    return line.endswith(":") or bool(_TITLE.search(line))
