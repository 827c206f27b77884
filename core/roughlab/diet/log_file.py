"""Read a food log: rows of user, date and food, or a user × food matrix of counts."""

import re
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from roughlab.diet.logs import FoodLog, log_from_counts, log_from_rows
from roughlab.messages import RoughLabError
from roughlab.tables.read import Source, TypedFrame, read_frame
from roughlab.tcm.foods import bundled_foods
from roughlab.tcm.names import name_key

_HEADERS = {
    "user": (
        "user",
        "user id",
        "user name",
        "person",
        "name",
        "用户",
        "用户编号",
        "用户名",
        "用户id",
        "姓名",
        "id",
    ),
    "date": ("date", "day", "日期", "time", "时间"),
    "food": ("food", "food name", "food id", "dish", "item", "食物", "食物名称", "食品", "菜品", "菜名"),
}
_TOTALS = {name_key(word) for word in ("total", "sum", "合计", "总计")}
_DAY_AND_MONTH_FIRST = re.compile(r"\d{1,2}-\d{1,2}-\d{2,4}")


def read_log(source: Source, *, name: str | None = None) -> FoodLog:
    """A file with a column called food (食物) is read as rows; any other as a matrix."""
    read = read_frame(source, name=name, text=True)
    found = {role: column_called(read.frame.columns, words) for role, words in _HEADERS.items()}
    if found["food"] is None:
        people = found["user"] or read.frame.columns[0]
        return _from_matrix(read_frame(source, name=name, text=[people]), people)
    if None in found.values():
        raise RoughLabError(
            "log_columns", "A log of rows needs three columns: user, date and food (用户, 日期, 食物)."
        )
    users, dates, foods = (_filled(read, str(column)) for column in found.values())
    if not len(foods):
        raise RoughLabError("empty_log", "The food log has no entries.")
    return log_from_rows(
        _one_spelling(users, _person_key), _in_time_order(dates, read), _one_spelling(foods, _food_key)
    )


def column_called(columns: Iterable[str], words: Iterable[str]) -> str | None:
    """The column that is called by the earliest of these words, in any case or script."""
    by_key = {name_key(column): column for column in columns}
    return next((by_key[key] for key in map(name_key, words) if key in by_key), None)


def _filled(read: TypedFrame, column: str) -> pd.Series:
    cells = read.frame[column].str.strip()
    if (empty := cells.fillna("") == "").any():
        raise RoughLabError(
            "log_cell_empty",
            "Row {row} of the food log has nothing under “{column}”.",
            row=read.row_numbers[int(empty.argmax())],
            column=column,
        )
    return cells


def _person_key(name: str) -> str:
    return name.casefold().rstrip(".")


def _food_key(name: str) -> str:
    """Egg, eggs and EGG are one food; the codes 1.1 and 11 are two."""
    return name_key(name) if any(map(str.isalpha, name)) else name


def _one_spelling(names: pd.Series, key: Callable[[str], str]) -> pd.Series:
    """Names with the same key, each in their commonest spelling."""
    spellings = names.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    commonest = {key(name): name for name in reversed(spellings)}
    return names.map({name: commonest[key(name)] for name in spellings})


def _in_time_order(dates: pd.Series, read: TypedFrame) -> pd.Series:
    """Day numbers or dates. Only their order is used, so 01/02/2024 is refused only where that matters."""
    texts = pd.Series(dates.unique())
    numbers = pd.to_numeric(texts.str.replace(r"(?i)^(?:day|第)\s*|\s*天$", "", regex=True), errors="coerce")
    if numbers.notna().all():
        return dates.map(dict(zip(texts, np.floor(numbers), strict=True)))
    tidy = texts.str.replace(r"[T ]+\d{1,2}:\d\d.*$|日.*$", "", regex=True).str.replace(
        r"[/.年月]", "-", regex=True
    )
    either_way = tidy.str.fullmatch(_DAY_AND_MONTH_FIRST)
    others = pd.to_datetime(tidy.where(~either_way), format="mixed", errors="coerce")
    readings = [others.fillna(_parsed(tidy.where(either_way), order)) for order in ("%d-%m-", "%m-%d-")]
    whole = [reading for reading in readings if reading.notna().all()]
    if not whole:
        text = texts[min(readings, key=lambda reading: reading.isna().sum()).isna()].iloc[0]
        raise RoughLabError(
            "log_bad_date",
            "Row {row}: “{text}” is not a date. Write dates as 2024-01-31.",
            row=read.row_numbers[int((dates == text).argmax())],
            text=text,
        )
    if not whole[0].rank().equals(whole[-1].rank()):
        raise RoughLabError(
            "log_ambiguous_date",
            "Dates such as “{text}” could have the day or the month first. Write them as 2024-01-31.",
            text=texts[whole[0] != whole[-1]].iloc[0],
        )
    return dates.map(dict(zip(texts, whole[0], strict=True)))


def _parsed(texts: pd.Series, order: str) -> pd.Series:
    long, short = (pd.to_datetime(texts, format=order + year, errors="coerce") for year in ("%Y", "%y"))
    return short.fillna(long)


def _from_matrix(read: TypedFrame, people: str) -> FoodLog:
    if bundled_foods().find(people):
        raise RoughLabError("log_without_people", "The food log has no column of people before its foods.")
    users, cells = _one_spelling(_filled(read, people), _person_key), read.frame.drop(columns=people)
    cells = cells.loc[~users.map(name_key).isin(_TOTALS), [name_key(name) not in _TOTALS for name in cells]]
    counts = cells.apply(pd.to_numeric, errors="coerce").astype(float)
    wrong = (cells.notna() & ~counts.apply(lambda column: column.between(0, 1e9))).to_numpy(bool)
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise RoughLabError(
            "log_bad_count",
            "Row {row}, “{column}”: “{text}” is not a count. A log needs the columns user, date and food, "
            "or else people down the first column and a column of counts for each food.",
            row=read.row_numbers[read.frame.index.get_loc(cells.index[row])],
            column=cells.columns[column],
            text=cells.iat[row, column],
        )
    counts = counts.fillna(0).groupby(users).sum()
    if not counts.to_numpy().any():
        raise RoughLabError("empty_log", "The food log has no entries.")
    return log_from_counts(list(counts.index), list(counts.columns), counts.to_numpy())
