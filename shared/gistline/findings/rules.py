"""A team's own rules, and its own ratings of the catalogue, read from a TOML file."""

import tomllib
from collections import Counter
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from gistline.errors import SettingError
from gistline.findings.catalogue import Catalogue, Statement, read_catalogue
from gistline.findings.phrases import Phrase, runs_in, words_in
from gistline.messages import Rating

_TOPIC = "Your rules"
_FIRST = 10  # A weight above any in the catalogue: the team asked for it.


def _has_words(text: str) -> str:
    if not words_in(text):
        raise ValueError("it has no letter or digit")
    return " ".join(text.split())


Words = Annotated[str, AfterValidator(_has_words)]


class Rule(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Words
    words: Annotated[tuple[Words, ...], Field(min_length=1)]
    rating: Rating = "neutral"


class _RulesFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rule: tuple[Rule, ...] = ()
    ratings: dict[str, Rating] = {}


@dataclass(frozen=True)
class Rules:
    rules: tuple[Rule, ...] = ()
    ratings: tuple[tuple[str, Rating], ...] = ()

    @cached_property
    def catalogue(self) -> Catalogue:
        """The catalogue, as the team rates it."""
        ratings = dict(self.ratings)
        return tuple(_rated(each, ratings.get(each.key, each.rating)) for each in read_catalogue())

    def matching(self, clause: str) -> list[Statement]:
        runs = runs_in(clause) if self.rules else []
        return [
            statement
            for statement, phrases in self._phrases.items()
            if any(phrase.is_in(words) for phrase in phrases for words in runs)
        ]

    @cached_property
    def _phrases(self) -> dict[Statement, list[Phrase]]:
        return {
            Statement(f"rule:{rule.name}", place, rule.name, _TOPIC, rule.rating, weight=_FIRST): [
                Phrase(words) for words in rule.words
            ]
            for place, rule in enumerate(self.rules, -len(self.rules))
        }


def read_rules(path: Path) -> Rules:
    try:
        file = _RulesFile.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        problems = (f"{_named(each['loc'])}: {each['msg']}" for each in error.errors())
        raise SettingError(f"{path}: {'; '.join(problems)}") from None
    except (OSError, ValueError) as error:
        raise SettingError(f"{path} can't be read as rules, in TOML and UTF-8: {error}") from None
    keys = [statement.key for statement in read_catalogue()]
    for key in sorted(file.ratings.keys() - keys):
        hint = "".join(f": did you mean {near}?" for near in get_close_matches(key, keys, 1))
        raise SettingError(f"{path} rates {key!r}, which is no key of the catalogue{hint}")
    for name, count in Counter(rule.name for rule in file.rule).items():
        if count > 1:
            raise SettingError(f"{path} has {count} rules named {name!r}")
    return Rules(file.rule, tuple(file.ratings.items()))


def _named(location: tuple[int | str, ...]) -> str:
    return " ".join(str(part + 1 if isinstance(part, int) else part) for part in location)


def _rated(statement: Statement, rating: Rating) -> Statement:
    if rating == statement.rating:
        return statement
    return replace(statement, rating=rating, weight=1 if rating == "neutral" else _FIRST)
