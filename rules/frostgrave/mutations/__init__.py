"""Mutations: rolling for them, and the conditions, reactions and steps that their phrases name."""
