"""The commands that every ruleset has: roll, group and npc."""
