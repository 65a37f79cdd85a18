from scripts import message_types


def test_the_scripts_message_types_are_fresh():
    assert message_types.TARGET.read_text() == message_types.declarations(), "Run: make generated"
