"""Sends changes through `serve` while it is killed, to a receiver that often fails."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import httpx

from gistline.messages import revision_of
from support.processes import Daemon, eventually
from support.receivers import Hooks
from support.texts import TERMS

_DOCUMENTS = 10


class Tally(NamedTuple):
    lost: int
    unasked: int  # Accepted alerts for no change that was sent.
    second_ids: int  # Changes that came under more than one id.
    repeats: int
    refusals: int


def send_through_kills(folder, changes, kills, seed=1):
    chance, fate = random.Random(seed), random.Random(seed)
    versions = [
        (f"terms {at % _DOCUMENTS}", TERMS.replace("30 days", f"{100 + at} days"))
        for at in range(_DOCUMENTS + changes)
    ]
    expected = {revision_of(text) for _, text in versions[_DOCUMENTS:]}
    sent = 0

    def send(server):
        """As a careful client does, send again what got no answer."""
        nonlocal sent
        with suppress(httpx.TransportError), httpx.Client(trust_env=False, timeout=60) as client:
            for id, text in versions[sent:]:
                document = {"id": id, "kind": "terms", "text": text}
                client.post(f"{server.url}/v1/documents", json=document).raise_for_status()
                sent += 1

    with Hooks() as hooks, ThreadPoolExecutor(1) as sender:
        hooks.answer = lambda call: 500 if fate.random() < 1 / 3 else 204
        (folder / "sources.toml").write_text(f'[[notify]]\nwebhook = "{hooks.url}/hook"')
        arguments = ["serve", "--sources", "sources.toml"]
        for moment in sorted(chance.sample(range(_DOCUMENTS + 1, len(versions)), kills)):
            with Daemon(arguments, folder) as server:
                sending = sender.submit(send, server.ready())
                eventually(lambda: sent >= moment or sending.done(), 600)  # noqa: B023
            sending.result()
        with Daemon(arguments, folder) as server:
            send(server.ready())
            eventually(lambda: not server.metric("gistline_alerts_waiting"), 1200)
        accepted = hooks.accepted("/hook")
        arrived = {call.json["data"]["revision"] for call in accepted}
        return Tally(
            lost=len(expected - arrived),
            unasked=len(arrived - expected),
            second_ids=len({call.id for call in hooks.calls}) - len(arrived),
            repeats=len(accepted) - len(arrived),
            refusals=len(hooks.calls) - len(accepted),
        )
