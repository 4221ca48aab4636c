"""What release 0.1.0 wrote still opens. The files in released/ came from it, and never change."""

import json

from support.texts import ROOT

RELEASED = ROOT / "tests" / "released"


def test_embeddings_left_in_a_topic_get_the_summaries_that_they_would_have(cluster):
    cluster.service("rank").ready()
    cluster.send((RELEASED / "embeddings-1.jsonl").read_bytes().splitlines(), "embeddings")
    expected = map(json.loads, (RELEASED / "summaries-1.jsonl").read_bytes().splitlines())
    summaries = {summary["id"]: summary for summary in cluster.messages("summaries", 2)}
    for summary in expected:
        for field in ("text", "model", "revision", "document_counts"):
            assert summaries[summary["id"]][field] == summary[field]
