"""The public calls. Each checks its arguments, loads what they name, asks a subject, and saves."""
