"""From typed words to a plan of what must match: `syntax` makes a `tree`, and `planner` a plan."""
