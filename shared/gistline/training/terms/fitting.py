"""Fits the network to its targets, dwelling on the passages that it still gets wrong."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from gistline.findings.catalogue import read_catalogue
from gistline.findings.outputs import Outputs
from gistline.findings.tokens import Tokens
from gistline.training.terms.lessons import Targets

_RATE, _BATCH = 1.5e-3, 64
_SORTED_TOGETHER = 50 * _BATCH
_STILL_HARD, _SELDOM = 0.3, 0.2  # A passage with less loss is seen less often, down to this share.
_STRESS = 1.5  # Mistakes about a weighty statement count so much more.


def fit_network(
    network: torch.nn.Module,
    passages: Sequence[Tokens],
    targets: Targets,
    epochs: int,
    random: np.random.Generator,
    report: Callable[[str], None],
) -> None:
    optimizer = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    stresses = np.ones((1, targets.shape[1]), np.float32)
    is_weighty = [statement.is_weighty for statement in read_catalogue()]
    Outputs.of(stresses).supports[:, is_weighty] = _STRESS
    lengths = np.array([len(context) + len(own) for context, own in passages])
    losses = np.full(len(passages), _STILL_HARD)
    for epoch in range(epochs):
        is_chosen = random.random(len(passages)) < np.maximum(losses / _STILL_HARD, _SELDOM)
        batches = _shuffled(np.flatnonzero(is_chosen), lengths, random)
        for number, batch in enumerate(batches):
            done = (epoch + (number + 0.5) / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = _RATE * min(50 * done, 1 - done)
            wanted = torch.from_numpy(targets[batch]).float()
            loss = torch.nn.functional.binary_cross_entropy_with_logits(
                network([passages[place] for place in batch]),
                wanted.nan_to_num(),
                torch.from_numpy(stresses) * ~wanted.isnan(),
                reduction="none",
            ).sum(dim=1)
            optimizer.zero_grad()
            loss.mean().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 4)
            optimizer.step()
            losses[batch] = (losses[batch] + loss.detach().numpy()) / 2
        report(f"Epoch {epoch + 1} of {epochs}: loss {losses.mean():.3f}")


def _shuffled(
    chosen: np.ndarray, lengths: np.ndarray, random: np.random.Generator
) -> list[np.ndarray]:
    """Batch passages of like length, so that little is padding."""
    batches = [
        batch
        for pool in _pieces(random.permutation(chosen), _SORTED_TOGETHER)
        for batch in _pieces(pool[np.argsort(lengths[pool])], _BATCH)
    ]
    return [batches[place] for place in random.permutation(len(batches))]


def _pieces(items: np.ndarray, size: int) -> list[np.ndarray]:
    return np.split(items, range(size, len(items), size))
