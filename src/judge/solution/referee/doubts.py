"""What a person must say before games whose values are all right can pass."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from .dialect import Dialect, Line
from .edits import Form
from .game import Game
from .simulation import Output, text_of
from .templates import HOLE
from .tokens import is_number, tokens

NOTHING = "(nothing)"
Json = dict[str, Any]


class Turn(NamedTuple):
    game: Game
    number: int
    outputs: list[Output]
    lines: tuple[Line, ...]
    # The solution's messages, each with whether the program has shown values for it.
    messages: dict[int, bool]


class Doubts:
    def __init__(self, dialect: Dialect, games: list[Game]) -> None:
        self.dialect, self.profile = dialect, dialect.profile
        # Until a game ends, its hidden draws may be only one of many that fit.
        trusted = [game for game in games if game.is_whole()] or [game for game in games if game.is_explained()]
        self.turns = [turn for game in trusted for turn in self.turns_of(game)]
        self.times_seen = Counter(form for turn in self.turns for form in {line.form for line in turn.lines})
        self.times_with: dict[int, Counter[Form]] = defaultdict(Counter)
        self.times_printed = Counter(message for turn in self.turns for message in turn.messages)
        for turn in self.turns:
            for message in turn.messages:
                self.times_with[message].update({line.form for line in turn.lines})
        self.found: dict[tuple[str, str, str], Json] = {}

    def turns_of(self, game: Game) -> list[Turn]:
        turns = []
        for number, (outputs, reply) in enumerate(game.turns()):
            said = [self.dialect.values_and_message(output.printed) for output in outputs if not output.is_prompt]
            messages = {message: bool(values) for values, message in said if message is not None}
            turns.append(Turn(game, number, outputs, self.dialect.lines_in(reply), messages))
        return turns

    def ask(self, topic: str, solution: str, program: str, turn: Turn) -> None:
        example = {"game": turn.game.number, "turn": turn.number, "right_reply": text_of(turn.outputs)}
        self.found.setdefault(
            (topic, solution, program), {"topic": topic, "solution": solution, "program": program, "at": example}
        )

    def questions(self) -> list[Json]:
        for turn in self.turns:
            for message, has_values in turn.messages.items():
                self.check_message(turn, message, has_values)
            self.check_claims(turn)
            self.check_edits(turn)
        return list(self.found.values())

    def check_message(self, turn: Turn, message: int, has_values: bool) -> None:
        if any(message in self.dialect.meaning_of(line.text).says for line in turn.lines):
            return
        text, rivals = self.profile.messages[message], self.profile.rivals[message]
        if has_values and self.dialect.labels_used.intersection(tokens(text)):
            return
        if not rivals and (has_values or message in self.profile.constant_messages):
            return
        lines = sorted((line for line in turn.lines if line.form), key=lambda line: bool(line.values) != has_values)
        only_here = [line for line in lines if self.times_with[message][line.form] == self.times_seen[line.form]]
        if only_here and not rivals:
            return
        telling = [
            line
            for line in lines
            if line.form not in self.dialect.prompts and not self.is_with_all(line.form, [message, *rivals])
        ]
        likeliest = only_here or sorted(
            telling if rivals else [], key=lambda line: (bool(line.values) != has_values, self.times_seen[line.form])
        )
        self.ask("same-meaning", text, likeliest[0].text if likeliest else NOTHING, turn)

    def is_with_all(self, form: Form, messages: list[int]) -> bool:
        return all(self.times_with[message][form] == self.times_printed[message] for message in messages)

    def check_claims(self, turn: Turn) -> None:
        """A line that says one of the solution's messages where the solution does not."""
        for line in turn.lines:
            says = self.dialect.meaning_of(line.text).says
            is_claim = turn.number > 0 and not line.values and line.form not in self.dialect.prompts
            if (
                is_claim
                and says
                and says.isdisjoint(turn.messages)
                and not says.issubset(self.profile.constant_messages)
            ):
                self.ask("same-meaning", NOTHING, line.text, turn)

    def check_edits(self, turn: Turn) -> None:
        """Reordered values are for `labelled_values`. These edits leave something unchecked."""
        edits = self.dialect.edits
        for line in turn.lines:
            if any(form == line.form for form, _ in edits.further):
                self.ask("further-numbers", "", line.text, turn)
            if line.form == edits.offer_of_more and turn.number + 1 == len(turn.game.replies):
                self.ask("asks-for-more", "", line.text, turn)
        for first, second in zip(turn.lines, turn.lines[1:]):
            if (first.form, second.form) in edits.swapped:
                self.ask("same-meaning", "(these lines the other way round)", f"{first.text} / {second.text}", turn)
        for output in turn.outputs if edits.omitted else ():
            template = self.dialect.templates.split(output.printed).template
            for index in sorted(index for other, index in edits.omitted if other == template):
                self.ask(
                    "same-meaning", template.replace(HOLE, "#").strip(), f"(the same without value {index + 1})", turn
                )

    def labelled_values(self) -> list[Json]:
        """An example of each output with several numbers, in which the reader of words can tell which is which."""
        examples: dict[tuple[str, tuple[Form, ...]], Json] = {}
        for turn in self.turns:
            for output in turn.outputs:
                values, message = self.dialect.values_and_message(output.printed)
                if not 1 < len(set(values)) == len(values) <= 4 or not all(map(is_number, values)) or message is None:
                    continue
                lines = [text for text in turn.game.replies[turn.number].split("\n") if set(values) & set(tokens(text))]
                shown = [token for text in lines for token in tokens(text) if token in values]
                if sorted(shown) == sorted(values):
                    key = (self.profile.messages[message], tuple(self.dialect.line(text).form for text in lines))
                    at = {"game": turn.game.number, "turn": turn.number, "right_reply": text_of(turn.outputs)}
                    examples.setdefault(
                        key,
                        {
                            "solution": "".join(output.printed),
                            "program": "\n".join(lines),
                            "values": [float(value) for value in values],
                            "at": at,
                        },
                    )
        return list(examples.values())
