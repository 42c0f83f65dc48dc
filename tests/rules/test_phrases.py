"""Every word that a built-in rule set puts on a card can be translated."""

import re
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardlanding_rules import Event
from hardlanding_rules.playout import play_out
from hardlanding_rules.text import TERMS
from tests.rules import strategies
from tests.rules.helpers import BOOK, shown
from tests.rules.phrases import plain_values

_NAMES_AND_DICE = re.compile(r"Body[abc]|\d*d\d+")


@pytest.mark.parametrize(("rules", "kind"), strategies.KINDS)
@given(data=st.data())
def test_each_string_on_a_card_is_a_phrase_with_no_english_in_its_values(rules, kind, data):
    fields = data.draw(strategies.events(rules, kind, most_feet=3000))
    for body in filter(None, [fields["subject"], fields.get("other"), *fields.get("stick", ())]):
        body["name"] = f"Body{body['id']}"
    for step in islice(play_out(BOOK, Event.model_validate(fields), "key"), 30):
        values = plain_values(shown(step.outcome), step.outcome.texts)
        assert [value for value in values if re.search("[A-Za-z]", _NAMES_AND_DICE.sub("", value))] == []
        assert {re.sub(r" \d+$", "", roll.label) for roll in step.outcome.rolls} <= TERMS.keys()
