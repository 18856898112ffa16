"""Word lists in XML: the kvtml of KHangMan and Parley, and Moodle's glossaries."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.decoding import not_a_list
from hangmind.words.formats.exports import without_html
from hangmind.words.formats.nested import NestedReader


def parse_xml(text: str | bytes) -> Element:
    """The root of `text`, with no namespaces in its tags or attributes."""
    if "<!ENTITY" in (text if isinstance(text, str) else text.decode("latin-1").replace("\0", "")):
        raise WordListError(tr("it is XML that defines entities, which could grow without limit."))
    try:
        root = fromstring(text)
    except ParseError as error:
        line, _ = error.position
        raise WordListError(tr("its XML is broken at line {line}.", line=line)) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: v for key, v in element.attrib.items()}
    return root


def read_xml(text: str, into: WordListBuilder) -> None:
    if "<kvtml" in text[:2000]:
        records = _kvtml(parse_xml(text.lstrip()))
    elif "<GLOSSARY" in text[:2000]:
        records = _glossary(parse_xml(text.lstrip()))
    else:
        raise not_a_list(tr("a web page or XML of an unknown kind"))
    filled = [{key: value for key, value in each.items() if value.strip()} for each in records]
    NestedReader(text, into).read([each for each in filled if each])


def _kvtml(root: Element) -> Iterator[dict[str, str]]:
    for entry in root.iter("e"):  # version 1
        yield {"word": entry.findtext("o", ""), "clue": entry.findtext("t", "")}
    lessons = {
        entry.get("id"): lesson.findtext("name", "")
        for lesson in root.iterfind("lessons//container")
        for entry in lesson.iterfind("entry")
    }
    for entry in root.iterfind("entries/entry"):
        word, *others = [x.findtext("text", "") for x in entry.findall("translation") or [entry]]
        # KHangMan keeps its hint in the comment.
        clue = next(filter(None, others), "") or entry.findtext("translation/comment", "")
        yield {"word": word, "clue": clue, "category": lessons.get(entry.get("id"), "")}


def _glossary(root: Element) -> Iterator[dict[str, str]]:
    for entry in root.iter("ENTRY"):
        yield {
            "word": entry.findtext("CONCEPT", ""),
            "clue": without_html(entry.findtext("DEFINITION", "")),
            "category": entry.findtext("CATEGORIES/CATEGORY/NAME", ""),
        }
