"""A sources file, and what a server that watches it gives."""

import json

from support.processes import eventually


def sources(folder, feeds=(), terms=(), extra="", **settings):
    lines = [
        f"{name} = {json.dumps(value)}" for name, value in {"pace_seconds": 0, **settings}.items()
    ]
    for kind, urls in [("feed", feeds), ("terms", terms)]:
        lines += [f'[[{kind}]]\nurl = "{url}"\nevery_seconds = 0.1' for url in urls]
    (folder / "sources.toml").write_text("\n".join([*lines, extra]))
    return folder / "sources.toml"


def polled_again(website, path):
    before = len(website.visits_to(path))
    eventually(lambda: len(website.visits_to(path)) >= before + 2)


def results(server, type, count=0):
    def listed():
        every = server.http.get("/v1/results", params={"limit": 1000}).json()["results"]
        return [result["message"] for result in every if result["type"] == type]

    eventually(lambda: len(listed()) >= count, explain=lambda: server.log)
    return listed()
