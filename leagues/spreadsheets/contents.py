"""What a file was found to hold, and what it leaves to be asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time
from typing import NamedTuple

from django.utils.translation import gettext as _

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


class Membership(NamedTuple):
    club: str
    town: str
    player: str


class Question(NamedTuple):
    topic: str
    """Also the name of the command's flag for it."""
    subject: str
    """Which one, where a topic has several."""
    text: str
    choices: Mapping[str, str]
    default: str = ""
    """Only where one answer is safe."""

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
    questions: list[Question] = field(default_factory=list)

    def ask(self, question: Question) -> str:
        """Gives its answer, or nothing while it has none."""
        self.questions.append(question)
        return self.answer_to(question)

    def answer_to(self, question: Question) -> str:
        answer = self.answers.get(question.key, "")
        return answer if answer in question.choices else question.default

    @property
    def open_questions(self) -> list[Question]:
        return [each for each in self.questions if not self.answer_to(each)]
