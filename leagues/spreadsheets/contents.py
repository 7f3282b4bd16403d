"""What a file was found to hold, and what it leaves to be asked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.rules.names import name_key
from leagues.spreadsheets.scores import Score


class Place(NamedTuple):
    row: int
    sheet: str = ""
    """Only in a workbook that has several."""

    def __str__(self) -> str:
        if self.sheet:
            return _("Sheet “%(sheet)s”, row %(row)s") % self._asdict()
        return _("Row %(row)s") % self._asdict()

    @property
    def key(self) -> str:
        return f"{self.sheet}!{self.row}" if self.sheet else str(self.row)

    def about(self, remark: str) -> str:
        return _("%(place)s: %(remark)s") % {"place": self, "remark": remark}


class Match(NamedTuple):
    place: Place
    home: str
    away: str
    score: Score
    round: int | None = None
    day: date | None = None
    hour: time | None = None
    division: str = ""


class Membership(NamedTuple):
    club: str
    town: str
    player: str
    licence: str = ""


class Question(NamedTuple):
    topic: str
    """Also the name of the command's flag for it."""
    subject: str
    """Which one, where a topic has several."""
    text: str
    choices: Mapping[str, str]
    default: str = ""
    """Only where one answer is safe."""
    pattern: str = ""
    """For an answer that is typed rather than chosen."""
    takes_several: bool = False
    """Then an answer has a choice on each line."""
    is_optional: bool = False

    def understood(self, answer: str) -> str:
        """Nothing if it is no answer to this question. Case and accents do not matter."""
        if self.pattern:
            return answer if re.fullmatch(self.pattern, answer) else ""
        if answer in self.choices:
            return answer
        by_key = {name_key(choice): choice for choice in self.choices}
        given = answer.split("\n") if self.takes_several else [answer]
        chosen = dict.fromkeys(by_key.get(name_key(each), "") for each in given)
        return "\n".join(chosen) if all(chosen) else ""

    @property
    def key(self) -> str:
        return f"{self.topic}:{self.subject}"


@dataclass
class Reading:
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the key of their question."""
    matches: list[Match] = field(default_factory=list)
    memberships: list[Membership] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    """By their key."""
    divisions: list[str] = field(default_factory=list)
    """Those that are each to become a competition."""

    def ask(self, question: Question) -> str:
        """Gives its answer, or nothing while it has none."""
        return self.answer_to(self.questions.setdefault(question.key, question))

    def answer_to(self, question: Question) -> str:
        answer = self.answers.get(question.key)
        return question.understood(answer) if answer else question.default

    @property
    def open_questions(self) -> list[Question]:
        unanswered = (each for each in self.questions.values() if not self.answer_to(each))
        return [each for each in unanswered if not each.is_optional]
