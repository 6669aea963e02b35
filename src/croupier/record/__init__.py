"""A room's public record: writing, reading and verifying it. docs/record.md describes the format."""
