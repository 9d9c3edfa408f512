"""What the triage screen says about how it is going."""

from index.model import DECISION_NAMES, DECISIONS, Tally


def counts(tally: Tally) -> str:
    parts = [f"{tally.counts[each]:,} {DECISION_NAMES[each].lower()}" for each in DECISIONS]
    return ", ".join(parts)


def hit_rate(tally: Tally) -> str:
    decided = tally.counts.total()
    if not decided:
        return "Decide on a few, and it learns"
    if not tally.hit_rates:
        return f"Hit rate: {decided - tally.counts['skip']} of {decided} so far"
    line = f"Hits in each {tally.window}: " + " → ".join(map(str, tally.hit_rates))
    if tally.is_time_to_stop:
        line += f" · none in {tally.skips_in_a_row}: time to stop?"
    return line
