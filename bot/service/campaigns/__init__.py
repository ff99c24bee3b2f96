"""Campaigns: their people, standings, pairings and content packs."""
