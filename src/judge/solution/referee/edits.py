"""The ways in which a program's replies may be laid out otherwise than the solution's."""

from __future__ import annotations

from dataclasses import dataclass

# A kind of line in a program's replies: its words, without its values.
Form = tuple[str, ...]


@dataclass(frozen=True)
class Edits:
    # Kinds of line whose values come in another order, each with that order.
    reordered: tuple[tuple[Form, tuple[int, ...]], ...] = ()
    # Pairs of lines that the solution has the other way round.
    swapped: frozenset[tuple[Form, Form]] = frozenset()
    # The program's values that the solution does not show, and the holes of the solution's that it does not.
    further: frozenset[tuple[Form, int]] = frozenset()
    omitted: frozenset[tuple[str, int]] = frozenset()
    # The line at which it waits where the solution ends, such as "Play again?".
    offer_of_more: Form | None = None

    def order_of_lines(self, forms: list[Form]) -> list[int]:
        order = list(range(len(forms)))
        for at in range(len(forms) - 1):
            if (forms[at], forms[at + 1]) in self.swapped:
                order[at], order[at + 1] = order[at + 1], order[at]
        return order

    def order_of_values(self, form: Form, count: int) -> list[int]:
        order = list(range(count))
        for other, indices in self.reordered:
            if other == form and len(indices) == count:
                order = list(indices)
        return [index for index in order if (form, index) not in self.further]


NO_EDITS = Edits()
