"""The pieces that the other tables' patterns are built from."""

PRONOUN = r"(he|she|it|they|i|we|you)"
HIS = r"(his|her|its|their|my|our|your)"
NUMBER = r"(\d+(\.\d+)?|\.\d+|one)"
