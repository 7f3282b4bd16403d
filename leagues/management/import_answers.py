"""The flags with which `import_results` answers what the page would ask."""

import re
import shlex
from argparse import ArgumentTypeError
from typing import Any

from django.core.management import CommandError, CommandParser

from canonniers_site.core.commands import whole_number, words
from leagues.spreadsheets.columns import Column
from leagues.spreadsheets.contents import Question, Reading
from leagues.spreadsheets.dates import YEARS, Order
from leagues.spreadsheets.divisions import APART
from leagues.spreadsheets.non_matches import PLACEHOLDERS, TEAMS
from leagues.spreadsheets.outcomes import ROW_ANSWERS
from leagues.spreadsheets.own_lists import HOME_FIRST, OURS_FIRST

ONE_WORD_ANSWERS = ("dates", "season", "club", "scores", "codes", "second-clubs")
TYPED = {"club": "NAME", "season": "YEAR"}
ABOUT_COLUMNS = f"Name one with --column ROLE=HEADING, where ROLE is one of {', '.join(Column)}."


def add_flags(parser: CommandParser) -> None:
    add = parser.add_argument_group("answers, for a file that leaves doubt").add_argument
    add("--column", type=_column, action="append", default=[], metavar="ROLE=HEADING")
    add("--only", type=words, action="append", default=[], metavar="VALUE", help="of its divisions")
    add("--split", action="store_true", help="make a competition of each division")
    add("--club", type=_name, metavar="NAME", help="whose own list it is")
    add("--scores", choices=[OURS_FIRST, HOME_FIRST], help="in a club's own list")
    add("--dates", choices=[order.value for order in Order])
    add(
        "--season", type=whole_number(YEARS[0], YEARS[-1]), metavar="YEAR", help="of its first date"
    )
    add("--codes", choices=[PLACEHOLDERS, TEAMS], help="what names such as 2B are")
    add("--row", type=_row, action="append", default=[], metavar="N=MEANING")
    add("--second-clubs", choices=["yes"], help="beside those with a captain")


def answers_in(options: dict[str, Any]) -> dict[str, str]:
    answers = {f"{topic}:": options[topic.replace("-", "_")] for topic in ONE_WORD_ANSWERS}
    if options["split"]:
        answers |= {"only:": APART, "split:": "\n".join(options["only"])}
    elif len(options["only"]) > 1:
        raise CommandError("Give --only once, or add --split to make a competition of each.")
    else:
        answers["only:"] = "".join(options["only"])
    for topic in ("row", "column"):
        answers |= {f"{topic}:{subject}": answer for subject, answer in options[topic]}
    return {key: str(answer) for key, answer in answers.items() if answer}


def with_its_flag(question: Question) -> str:
    flags = [_flag(question, choice) for choice in question.choices]
    return f"{question.text} Answer with {' or '.join(flags or [_flag(question, '')])}."


def assumption(question: Question) -> str:
    """For a question that did not have to be answered."""
    if not question.default:
        return f"{with_its_flag(question)} They are left out."
    if question.topic == "row":
        return f"{with_its_flag(question)} The score stands."
    return f"{with_its_flag(question)} Read as with {_flag(question, question.default)}."


def _flag(question: Question, answer: str) -> str:
    if (question.topic, answer) == ("only", APART):
        return "--split"
    prefix = f"{question.subject}=" if question.subject else ""
    name = "only" if question.topic == "split" else question.topic
    return f"--{name} {shlex.quote(prefix + answer) if answer else TYPED[name]}"


def refuse_stray_answers(reading: Reading) -> None:
    """Ignoring one would save a row, or a division, that was meant to be changed or left out."""
    for key in reading.answers.keys() - reading.questions.keys():
        topic, _colon, subject = key.partition(":")
        if topic in {"row", "only"}:
            flag = "--split" if reading.answers[key] == APART else f"--{topic} {subject}".strip()
            raise CommandError(f"The file raises no question for {flag}.")


def _name(text: str) -> str:
    if not re.fullmatch(r"(?=.*[^\W_]).{1,80}", name := words(text)):
        raise ArgumentTypeError("must be a name of up to 80 characters")
    return name


def _column(text: str) -> tuple[str, str]:
    role, _equals, heading = words(text).partition("=")
    role = role.strip().lower().replace("-", "_")
    if role not in {*Column} or not heading:
        raise ArgumentTypeError(
            f"must be one of {', '.join(Column)}, and a heading or a column's number, "
            "such as home=Equipe"
        )
    return role, heading


def _row(text: str) -> tuple[str, str]:
    place, _equals, meaning = words(text).rpartition("=")
    if not place or meaning not in ROW_ANSWERS:
        raise ArgumentTypeError(
            f"must be a row and one of {', '.join(ROW_ANSWERS)}, such as 4=postponed"
        )
    return place, meaning
