"""A room's public record: writing, reading and verifying it. docs/record-format.md describes the format."""
