import random
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
CASES = ROOT / "tests" / "cases"
ARTICLE = (EXAMPLES / "ferry.txt").read_text(encoding="utf-8")
REFERENCE = (
    "Eastmere council voted to replace its diesel ferry with an electric one for £6.2 million.\n"
    "The old boat broke down 23 times last year.\n"
    "Fares will be frozen for three years."
)
TERMS = """Terms of Service

By using the service, you agree to these terms. You must be at least 16 years old to use it.

We may terminate your account at any time, for any reason, without notice.

You may cancel your subscription within 30 days. These terms are governed by the laws of Ireland.

We provide the service "as is", and we are not liable for any damages that you suffer.
"""

_SUBJECTS = [
    "The council",
    "A judge",
    "The airline",
    "Police",
    "The museum",
    "Farmers",
    "The union",
]
_VERBS = ["approved", "rejected", "delayed", "praised", "questioned", "funded", "inspected"]
_OBJECTS = ["a new bridge", "the budget", "the harbour wall", "a flood plan", "the night train"]
_ENDINGS = ["on Monday", "after a long debate", "despite protests", "for the third time this year"]


def made_up_article(seed, sentences=14):
    pick = random.Random(seed)
    return " ".join(
        f"{pick.choice(_SUBJECTS)} {pick.choice(_VERBS)} {pick.choice(_OBJECTS)} "
        f"{pick.choice(_ENDINGS)}, at a cost of {pick.randrange(2, 9000)} pounds."
        for _ in range(sentences)
    )
