"""What the triage screen says about how it is going."""

from index.model import Tally
from tui.labels import triage_advice


def hit_rate(tally: Tally) -> str:
    decided = tally.counts.total()
    if not decided:
        return "Decide on a few, and it learns"
    if not tally.hit_rates:
        return f"Hit rate: {decided - tally.counts['skip']} of {decided} so far"
    line = f"Hits in each {tally.window}: " + " → ".join(map(str, tally.hit_rates))
    return " · ".join(filter(None, [line, triage_advice(tally)]))
