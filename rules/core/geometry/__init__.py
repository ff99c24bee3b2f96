"""Continuous space with height: boards, sight, paths and typed places."""
