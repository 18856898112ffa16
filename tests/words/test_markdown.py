"""Markdown, as a file and as a paste from a notes program or a chatbot."""

import pytest

from hangmind.game.errors import WordListError
from hangmind.words.load import read_bytes

CLUES = {"cat": "it purrs a lot", "dog": "it barks at night", "newt": "it lives in ponds"}
CATEGORIES = {"cat": "Pets", "dog": "Pets", "jam": "Food", "pie": "Food"}


def read(text, name="paste"):
    return read_bytes(text.encode(), name)


def skipped(loaded):
    return [each.line for each in loaded.skipped]


@pytest.mark.parametrize(
    "form",
    [
        "## {0}\n{1}\n",
        "### {2}. {0}\n\n{1}\n\nWe saw one, and it saw us.\n",
        "## {0}\n- **Example:** We saw one.\n- **Definition:** {1}\n",
        "## {0}\n<b>Noun</b> - {1}<br/>\n",
        "{2}. **{0}**\n   - Meaning: {1}\n   - Example: We saw one.",
        "{2}. **{0}** (noun):\n\t{1}",
        "{2}. {0}\n   - {1}",
        "- **{0}**: {1}\n  - *We saw one today.*",
        "- **[{0}](https://example.org/a_b)** \\- {1}",
        "{2}. **Word:** {0}\n   **Definition:** {1}",
    ],
)
@pytest.mark.parametrize("top", ["", "# Pond life\n\n"])
def test_words_with_their_clues(top, form):
    text = "\n".join(form.format(*pair, n) for n, pair in enumerate(CLUES.items(), 1))
    words = read(top + text).vocabulary
    assert (words.words, words.clues, words.categories) == (tuple(CLUES), CLUES, {})


@pytest.mark.parametrize(
    "text",
    [
        "# Words\n\n## Pets\n\n- cat\n- dog\n\n## Food\n\n- jam\n- pie",
        "# Pets\ncat\ndog\n# Food\njam\npie",
        "# Term 1\n## Home\n### Pets:\n1. cat\n2. dog\n## Shop\n### 2. Food\n1. jam\n2. pie",
        "- Pets\n  - cat\n  - dog\n- Food\n  - jam\n  - pie",
        "## Pets\ncat - it purrs\n\ndog - it barks\n## Food\njam - it spreads\n\npie - it is hot",
        "## Pets\n- cat\n  - it purrs\n- dog\n  - it barks\n## Food\n- jam\n- pie",
        "## Pets\n|Word|\n|-|\n|cat|\n|dog|\n## Food\n|Word|\n|-|\n|jam|\n|pie|",
    ],
)
def test_what_stands_above_words_is_their_category(text):
    loaded = read(text, "list.md")
    assert (loaded.vocabulary.categories, loaded.skipped) == (CATEGORIES, ())


def test_a_series_under_each_heading():
    words = read("## Pets\ncat, dog, rat, hamster\n\n## Food\njam, pie, bun, rice").vocabulary
    assert CATEGORIES.items() < words.categories.items()


def test_sayings_under_a_heading_are_no_definitions():
    text = "## Time\n- Better late than never\n- Time is money\n## Work\n- Practice makes perfect"
    assert read(text).vocabulary.categories["Time is money"] == "Time"


def test_a_first_word_that_could_be_a_label_makes_no_glossary():
    words = ["example", *(f"{letter}at" for letter in "bcfhmprs")]
    text = "## One\n" + "".join(f"- {word}: a noun\n" for word in words) + "## Two\n- run: a verb"
    assert read(text).vocabulary.words == (*words, "run")


def test_far_down_a_long_list_words_keep_their_category():
    stems = [f"{a}{b}{c}" for a in "bcdfghjklm" for b in "aeiou" for c in "bdgmnpt"]
    words = read("\n".join(["## First", *stems, "## Last", "otter", "newt"])).vocabulary
    assert (words.categories["mut"], words.categories["newt"]) == ("First", "Last")


def test_text_around_the_list_is_reported():
    loaded = read("Here are some for Monday, Tuesday, and Friday.\n\n- **cat**\n- `dog`\n - _newt_")
    assert (loaded.vocabulary.words, skipped(loaded)) == (tuple(CLUES), [1])


def test_front_matter_comments_and_references_hold_no_words():
    text = "---\ntitle: Week 3\ntags: [a, b]\n---\n<!-- ask\nfirst -->\n\n[x]: http://x.org\n\n"
    loaded = read(text + "cat\ndog\n1984", "week.md")
    assert (loaded.vocabulary.words, skipped(loaded)) == (("cat", "dog"), [12])


def test_a_fence_keeps_its_words():
    assert read("## Pets\n```\ncat\ndog\n```").vocabulary.words == ("cat", "dog")


def test_a_table_ends_with_its_last_row():
    loaded = read("Learn these:\n|Word|Clue|\n|-|-|\n|cat|purrs \\| mews|\n|dog|barks|\nThanks")
    assert loaded.vocabulary.clues == {"cat": "purrs | mews", "dog": "barks"}
    assert skipped(loaded) == [1, 6]


def test_a_table_with_too_short_a_rule_is_still_read():
    loaded = read("| Word | Clue |\n|---|\n| cat | it purrs |\n| dog | it barks |")
    assert loaded.vocabulary.clues == {"cat": "it purrs", "dog": "it barks"}


def test_a_list_outweighs_a_small_table():
    loaded = read("|Week|\n|-|\n|three|\n\n- cat\n- dog\n- newt")
    assert (loaded.vocabulary.words, skipped(loaded)) == (tuple(CLUES), [1, 3])


def test_html_is_not_taken_for_words():
    with pytest.raises(WordListError, match="it is HTML"):
        read("# Pets\n<table>\n<tr><td>cat</td><td>chat</td></tr>\n</table>", "list.md")


def test_endless_nesting_is_read():
    text = "".join("  " * n + "- cat\n" for n in range(900))
    assert read(text, "deep.md").vocabulary.words == ("cat",)
