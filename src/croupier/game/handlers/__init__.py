"""The command handlers. Each checks a command against the room, and then refuses it or adds events to a draft."""
