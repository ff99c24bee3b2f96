"""docs/rule-reference.md, written from the models of the rule language."""
