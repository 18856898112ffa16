"""Word lists in XML: the kvtml of KHangMan and Parley, Moodle's glossaries, and games' own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from hangmind.game.errors import WordListError
from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.decoding import not_a_list
from hangmind.words.formats.nested import NestedReader
from hangmind.words.formats.shapes import check_depth
from hangmind.words.spelling import without_html

_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|body|meta|table|[uo]l|div)\b", re.I)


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
    elif _WEB_PAGE.search(text[:2000]):
        raise not_a_list(tr("a web page"))
    else:
        NestedReader(text, into).read(_value(parse_xml(text.lstrip())))
        return
    filled = [{key: value for key, value in each.items() if value.strip()} for each in records]
    NestedReader(text, into).read([each for each in filled if each])


def _value(element: Element, depth: int = 0) -> object:
    """What JSON would write for `element`. Children with the same tag make a list."""
    check_depth(depth)
    if text := (element.text or "").strip():
        text = "".join(element.itertext())
        return {element.tag: text, **element.attrib} if element.attrib else text
    children = defaultdict(list)
    for child in element:
        children[child.tag].append(_value(child, depth + 1))
    return element.attrib | {tag: x if x[1:] else x[0] for tag, x in children.items()}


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
