import logging

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.hosting.logs import Redacting


def test_tokens_and_quoted_input_are_hidden_in_messages_and_tracebacks():
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(int).validate_python("my hidden orders")
    message = "Bot %s: POST /api/webhooks/12/aW50ZXJhY3Rpb24/messages and /interactions/34/c2Vjb25k/callback"
    record = logging.LogRecord("x", logging.ERROR, "", 0, message, ("a.b.c",), (raised.type, raised.value, None))
    text = Redacting("a.b.c").format(record)
    assert "Bot [hidden]: POST /api/webhooks/12/[hidden]/messages and /interactions/34/[hidden]/callback" in text
    assert "valid integer" in text
    assert "orders" not in text
