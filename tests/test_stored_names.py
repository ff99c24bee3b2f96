"""A class or a file can be moved or renamed freely, but not a name that stored games hold."""

import re

import pytest

from data.words import word_list
from rules.core.state.events import Event
from tests.support.stored_names import current, frozen

SECTIONS = ["tags", "refusals", "moments", "purposes", "text_keys"]


def has_words(key):
    owner, _, name = key.partition(".")
    return name in word_list(owner)


def flat(section):
    return {(key, name) for key, names in section.items() for name in ["", *names]}


@pytest.mark.parametrize("section", SECTIONS)
def test_no_stored_name_has_gone(section):
    """A text key that no rule writes any more must still have its words."""
    gone = flat(frozen()[section]) - flat(current()[section])
    assert sorted((key, name) for key, name in gone if not (section == "text_keys" and has_words(key))) == []


@pytest.mark.parametrize("section", SECTIONS)
def test_every_new_name_is_frozen(section):
    """Run `python -m tests.support.stored_names`."""
    assert sorted(flat(current()[section]) - flat(frozen()[section])) == []


def test_purposes_are_ids_and_not_wording():
    purposes = [purpose for each in current()["purposes"].values() for purpose in each]
    assert [purpose for purpose in purposes if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", purpose)] == []


def test_a_stored_class_must_give_a_tag_of_its_own():
    with pytest.raises(TypeError, match="tag"):
        type("Untagged", (Event,), {"__module__": __name__})
    with pytest.raises(TypeError, match="already the tag"):
        type("Twin", (Event,), {"__module__": __name__}, tag="core.moved")
