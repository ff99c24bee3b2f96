import json

from hypothesis import example, given
from hypothesis import strategies as st

from bot.service.exports.deltas import difference, patched

documents = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from(["", "x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=12,
)


@given(documents, documents)
@example({"a": [{"b": 1, "c": 2}]}, {"a": [{"c": 2, "b": 1}]})
def test_a_difference_gives_back_the_document_with_its_keys_in_order(old, new):
    assert json.dumps(patched(old, difference(old, new))) == json.dumps(new)


def test_only_what_changed_is_written():
    old = {"board": {"width": 36}, "pieces": {"a": {"x": 1, "y": 2}, "b": {}}}
    new = {"board": {"width": 36}, "pieces": {"a": {"x": 5, "y": 2}}}
    assert difference(old, new) == {"pieces": {"a": {"x": [5]}, "b": []}}
