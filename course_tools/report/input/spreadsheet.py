"""Read columns as spreadsheets leave them. Repair nothing: name the cause and the row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from course_lib.messages import Listing, Message, _, counted
from course_lib.metrics.columns import Column, bad_input, column, flat, shown
from course_lib.metrics.inputs import Floats, Mask
from course_lib.metrics.spelling import refuse_two_spellings, tidied
from course_tools.report.wording import Text, paragraph, shortened, some

_MARKS_FOR_EMPTY = re.compile(r"|\?+|n/a|#n/a|nan|null|<na>|#(div/0|value|ref|num|null)!|#name\?")
_DRESSED_NUMBER = re.compile(r"['(]?[-+−$€£¥₩ ]*[.,]?\d[\d.,'’ ]*(e[-+]?\d+)?[ %$€£¥₩원)-]*")
MOST_CLASSES = 1_000
_LARGEST_AMOUNT = 1e100  # far larger ones overflow when they are squared and summed


@dataclass(frozen=True)
class Field:
    """One of the user's columns, and the words to point at its rows."""

    name: Text
    values: Column
    index: "pd.Index[Any] | None"

    @property
    def is_text(self) -> bool:
        return self.values.dtype.kind == "O"

    @property
    def text_cells(self) -> Mask:
        return np.array([isinstance(cell, str) for cell in self.values])

    def rows(self, positions: Sequence[int] | Column) -> Message:
        """Such as "rows 3 and 8 (counting from 0)", with other ways to find them."""
        first = [int(position) for position in positions[:3]]
        values: dict[str, Any] = {"count": len(positions), "rows": some(list(positions), 3)}
        if self.index is None:
            return counted(
                "row {rows} (counting from 0)", "rows {rows} (counting from 0)", **values
            )
        if self.index.equals(pd.RangeIndex(len(self.values))):
            return counted(
                "row {rows} (counting from 0; row {lines} of a spreadsheet with a header)",
                "rows {rows} (counting from 0; rows {lines} of a spreadsheet with a header)",
                lines=Listing([position + 2 for position in first]),
                **values,
            )
        return counted(
            "row {rows} (counting from 0; index {index})",
            "rows {rows} (counting from 0; index {index})",
            index=Listing([shortened(self.index[position]) for position in first]),
            **values,
        )

    def first(self, where: Mask) -> dict[str, Text]:
        """The first such cell, as the values of "{column} has {cell} in {row}"."""
        position = int(np.argmax(where))
        value = self.values[position]
        cell = shown(value) if isinstance(value, str) else str(value)
        return {"column": self.name, "cell": cell, "row": self.rows([position])}

    def matching(self, pattern: re.Pattern[str]) -> Mask:
        """The cells whose tidied text is of this form."""
        codes, distinct = self._tidied_once
        return np.array([bool(pattern.fullmatch(cell)) for cell in distinct])[codes]

    @cached_property
    def _tidied_once(self) -> tuple[Column, list[str]]:
        codes, distinct = pd.factorize(self.values)
        return codes, [tidied(cell) for cell in distinct]

    def is_mostly_numbers(self) -> bool:
        return bool(self.matching(_DRESSED_NUMBER).mean() >= 0.5)

    def numbers(self) -> Floats:
        if self.is_text:
            self.refuse_text()
        numbers = self.values.astype(np.float64)
        if (huge := np.abs(numbers) > _LARGEST_AMOUNT).any():
            place = self.first(huge)
            found = _("{column} has {cell} in {row}, which is too large to work with.", **place)
            refuse(found, _("Correct it."))
        return numbers

    def refuse_fractions(self, *advice: Message) -> None:
        if self.values.dtype.kind == "f" and (fractional := self.values % 1 != 0).any():
            place = self.first(fractional)
            refuse(_("{column} has {cell} in {row}, which is not a class label.", **place), *advice)

    def refuse_text(self, *otherwise: Message) -> NoReturn:
        """Point at the cell that kept this column from being read as numbers."""
        if (words := self.text_cells & ~self.matching(_DRESSED_NUMBER)).any():
            found = _("{column} has {cell} in {row}, which is not a number.", **self.first(words))
            refuse(found, _("Correct it, or remove that row."), *otherwise)
        if (dressed := pd.isna(pd.to_numeric(self.values, errors="coerce"))).any():
            kind, advice = _undress(self.values[np.argmax(dressed)])
        else:
            dressed, kind = self.text_cells, _("a number stored as text")
            advice = _("Convert the column with `pandas.to_numeric`.")
        found = _("{column} has {cell} in {row}: {kind}.", kind=kind, **self.first(dressed))
        refuse(found, advice, *otherwise)


def refuse(*sentences: Message) -> NoReturn:
    raise ValueError(paragraph(*sentences))


def only_column(table: pd.DataFrame, argument: str) -> "pd.Series[Any]":
    if table.shape[1] != 1:
        names = shortened(list(table.columns), 120)
        found = _("{name} is a table with the columns {names}.", name=argument, names=names)
        refuse(found, _("Give one column, as in `report(table['truth'], table['prediction'])`."))
    return table.iloc[:, 0]


def read(values: Any, argument: str) -> Field:
    """A column with no empty cells, that is all numbers, or has text in it."""
    if isinstance(values, pd.DataFrame):
        values = only_column(values, argument)
    title: Text = argument
    index = values.index if isinstance(values, pd.Series) else None
    if index is not None and values.name is not None:
        title = _("{name} (column {header})", name=argument, header=repr(shortened(values.name)))
    name = str(title)
    cells = flat(values, name)
    if pd.api.types.infer_dtype(cells, skipna=False) == "bytes":
        cells = column(cells, name)
    field = Field(title, cells.astype(object) if cells.dtype.kind in "UT" else cells, index)

    _refuse_empty(field, pd.isna(field.values))
    if field.is_text and len(field.values):
        if pd.api.types.infer_dtype(field.values) != "string":
            # Lists, dates and the like stop here. Text among numbers gets its own message later.
            column([0 if isinstance(cell, str) else cell for cell in field.values], name)
        if any(isinstance(cell, str) for cell in field.values):
            _refuse_empty(field, field.matching(_MARKS_FOR_EMPTY))
            return field
    if field.values.dtype.kind == "f" and (infinite := np.isinf(field.values)).any():
        found = _("{column} has {cell} in {row}.", **field.first(infinite))
        refuse(found, _("Correct that infinite value, or remove the row."))
    return Field(title, column(field.values, name), index)


def encode(fields: list[Field]) -> tuple[list[Any], list[Column]]:
    """The sorted classes, and each column as class numbers."""
    if any(field.is_text for field in fields):
        for field in fields:
            _require_text(field, fields)
    for field in fields:
        advice = _("Give a model's scores as `scores=`, and amounts with `task='regression'`.")
        field.refuse_fractions(_("The true labels come first."), advice)
    cells = np.concatenate([field.values for field in fields])
    if len(labels := pd.unique(cells)) > MOST_CLASSES:
        raise bad_input(
            "There are {count:,} different labels, such as {labels}, and a report takes at most "
            "{most:,} classes. Is this a column of ids? If these are amounts, give them as plain "
            "numbers, with `task='regression'`.",
            count=len(labels),
            labels=some(labels[:2].tolist()),
            most=MOST_CLASSES,
        )
    codes, distinct = pd.factorize(cells, sort=True)
    classes: list[Any] = np.asarray(distinct).tolist()
    classes = [int(label) if isinstance(label, float) else label for label in classes]
    if fields[0].is_text:
        classes = [str.__str__(label) for label in classes]
        named = {str(field.name): field for field in fields}
        columns = {name: field.values for name, field in named.items()}
        refuse_two_spellings(columns, lambda name, row: named[name].rows([row]))
    return classes, np.split(codes, len(fields))


def _undress(cell: str) -> tuple[Message, Message]:
    """What kind of number this text is, and how to read it as one."""
    if "%" in cell:
        return _("a percentage stored as text"), _("Remove the % signs, and divide by 100.")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", cell.strip()):
        return _("a number with a comma, stored as text"), _(
            "Give `pandas.read_csv` `thousands=','` if the comma separates thousands, or "
            "`decimal=','` if it is a decimal comma."
        )
    if re.fullmatch(r"[-+]?\d{1,3}(,\d{3}){2,}|[-+]?[\d,]+,\d{3}\.\d+", cell.strip()):
        advice = _("Give `pandas.read_csv` `thousands=','`.")
        return _("a number with commas between the thousands"), advice
    if re.fullmatch(r"[-+]?[\d.]*,\d+(e[-+]?\d+)?", tidied(cell)):
        options = ["`decimal=','`", "`thousands='.'`"] if "." in cell else ["`decimal=','`"]
        advice = _("Give `pandas.read_csv` {options}.", options=Listing(options))
        return _("a number with a decimal comma"), advice
    kind = _("a number with a currency sign, a separator or unusual characters, stored as text")
    return kind, _("Save the column as plain numbers, such as -1234.5.")


def _refuse_empty(field: Field, empty: Mask) -> None:
    if not empty.any():
        return
    cell, rows = field.values[np.argmax(empty)], np.flatnonzero(empty)
    values: dict[str, Any] = {"count": len(rows), "column": field.name, "rows": field.rows(rows)}
    found = counted(
        "{column} has {count:,} missing value: an empty cell in {rows}.",
        "{column} has {count:,} missing values: empty cells in {rows}.",
        **values,
    )
    fill = _(
        "Fill in what is missing, or remove such rows from every column (`pandas` has `dropna`)."
    )
    if isinstance(cell, str) and cell.strip():
        how = _(
            "With `na_values=[{mark!r}]`, `pandas.read_csv` reads that mark as empty.", mark=cell
        )
        refuse(found, _("The first is marked {mark!r}.", mark=cell), fill, how)
    keep = _(
        "If `None` or `NA` is one of your labels, give `pandas.read_csv` `keep_default_na=False`."
    )
    refuse(found, fill, *([keep] if field.is_text and field.index is not None else []))


def _require_text(field: Field, fields: list[Field]) -> None:
    if pd.api.types.infer_dtype(field.values) == "string":
        return
    text = field if field.is_text else next(other for other in fields if other.is_text)
    if text.is_mostly_numbers():
        text.refuse_text()
    places = text.first(text.text_cells), field.first(~field.text_cells)
    found = [_("{column} has {cell} in {row}.", **place) for place in places]
    advice = _(
        "Text never equals a number. Use the same labels throughout (`pandas` has `map`), and "
        "give a model's scores as `scores=`."
    )
    refuse(*found, advice)
