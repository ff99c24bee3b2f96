"""The JSON Schema of packs and scenarios, generated from the models."""
