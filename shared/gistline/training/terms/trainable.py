"""The network of `findings/network.py`, in torch, so that it can be fitted."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from gistline.findings.tokens import RESERVED, UNKNOWN, Tokens

_WIDTH, _STATE, _FEATURES = 128, 128, 384
_HIDDEN_WORDS = 0.05  # So that an unknown word doesn't upset the reading.
_PRIOR = -6.0  # The logit that outputs start at: nearly every answer is no.
_MOST_CONTEXT, _MOST_OWN = 96, 256  # Tokens.


class TrainableNetwork(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, vectors: torch.Tensor, outputs: int) -> None:
        """`vectors` are the words' pretrained ones."""
        super().__init__()
        centred = torch.nn.functional.normalize(vectors - vectors.mean(dim=0))
        self.pretrained = centred * vectors.shape[1] ** 0.5
        self.narrow = torch.nn.Linear(vectors.shape[1], _WIDTH, bias=False)
        self.shifts = torch.nn.Embedding(len(vectors), _WIDTH)
        self.denial = torch.nn.Parameter(0.5 * torch.randn(_WIDTH))
        self.onward = torch.nn.LSTM(_WIDTH, _STATE, batch_first=True)
        self.backward = torch.nn.LSTM(_WIDTH, _STATE, batch_first=True)
        self.features = torch.nn.Linear(2 * _STATE + _WIDTH, _FEATURES)
        self.outputs = torch.nn.Linear(_FEATURES, outputs)
        self.dropout = torch.nn.Dropout(0.15)
        torch.nn.init.zeros_(self.shifts.weight)
        torch.nn.init.constant_(self.outputs.bias, _PRIOR)

    def forward(self, batch: Sequence[Tokens]) -> torch.Tensor:
        cut = [(context[-_MOST_CONTEXT:], own[:_MOST_OWN]) for context, own in batch]
        tokens = pad_sequence([torch.tensor(context + own) for context, own in cut], True)
        contexts, owns = torch.tensor([list(map(len, each)) for each in cut]).T[..., None]
        steps, numbers = torch.arange(tokens.shape[1]), tokens // 2
        is_hidden = (torch.rand(tokens.shape) < _HIDDEN_WORDS) & (numbers >= len(RESERVED))
        words = self._vectors_of(numbers.masked_fill(is_hidden, UNKNOWN))
        words = self.dropout(words + (tokens % 2)[..., None] * self.denial)

        turned = torch.arange(len(batch))[:, None], (contexts + owns - 1 - steps) % len(steps)
        states = self.onward(words)[0], self.backward(words[turned])[0][turned], words
        is_other = (steps < contexts) | (steps >= contexts + owns)
        features = self.features(torch.cat(states, dim=2))
        highest = features.masked_fill(is_other[..., None], -torch.inf).max(dim=1).values
        return self.outputs(self.dropout(highest.relu()))

    def arrays(self) -> dict[str, NDArray[Any]]:
        words = self._vectors_of(torch.arange(len(self.pretrained))).detach()
        scales = words.abs().amax(dim=1, keepdim=True) / 127
        directions = [list(each.parameters()) for each in (self.onward, self.backward)]
        into, around, *biases = (torch.stack(pair) for pair in zip(*directions, strict=True))
        halves = {
            "word_scales": scales,
            "denial": self.denial,
            "into_gates": into,
            "around": around,
            "gate_biases": biases[0] + biases[1],
            "features": self.features.weight,
            "feature_biases": self.features.bias,
            "outputs": self.outputs.weight,
            "output_biases": self.outputs.bias,
        }
        arrays = {name: tensor.detach().half().numpy() for name, tensor in halves.items()}
        return arrays | {"words": (words / scales).round().numpy().astype(np.int8)}

    def _vectors_of(self, numbers: torch.Tensor) -> torch.Tensor:
        distinct, places = numbers.unique(return_inverse=True)
        vectors = self.narrow(self.pretrained[distinct]) + self.shifts(distinct)
        return torch.nn.functional.embedding(places, vectors)
