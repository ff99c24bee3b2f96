"""Reminders, deadlines, absences and quiet hours."""
