"""Manners shared by our management commands."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any, NoReturn

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    """A user's mistake gets one message and exit status 1, even a mistake in the arguments."""

    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        def refuse(message: str) -> NoReturn:
            sys.exit(f"{subcommand}: {message}")

        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        if parser.called_from_command_line:
            parser.error = refuse  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError("\n".join(error.messages)) from None


def words(argument: str) -> str:
    """Under an ASCII locale, Python leaves an argument's accented letters as undecoded bytes."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
            raise ArgumentTypeError(f"must be a whole number from {lowest} to {highest}")
        return int(text)

    return parse
