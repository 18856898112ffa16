"""Word lists and generators that many tests share."""

from hypothesis import strategies as st

TWELVE = "oboe noon odor room solo trio goto oath oxen pick frat hoop".split()
NINE = "ally beta cool deal else flew good hope ibex".split()


def word_lists(letters="abcde", length=4, most=25):
    """Distinct words of one length. So few letters make for many ties."""
    word = st.text(letters, min_size=length, max_size=length)
    return st.lists(word, min_size=1, max_size=most, unique=True)
