"""A neural network with one hidden layer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Network(NamedTuple):
    hidden_weights: Floats  # (inputs, hidden)
    hidden_bias: Floats  # (hidden,)
    output_weights: Floats  # (hidden, outputs)
    output_bias: Floats  # (outputs,)

    def scores(self, rows: Floats) -> Floats:
        """From (rows, inputs) to (rows, outputs)."""
        hidden = np.maximum(rows @ self.hidden_weights + self.hidden_bias, 0)
        scores: Floats = hidden @ self.output_weights + self.output_bias
        return scores

    def chances(self, rows: Floats) -> list[float]:
        """For a network whose one output is the log odds of a yes."""
        log_odds = self.scores(rows)[:, 0]
        chances: list[float] = ((1 + np.tanh(log_odds / 2)) / 2).tolist()
        return chances
