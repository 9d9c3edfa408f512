"""From what was typed to ranked papers: syntax -> planner -> evaluate, with the analyzer on both sides."""
