"""Column names: what they hint at, how a user may refer to them, and how they are made distinct."""

import re
from collections.abc import Sequence

from roughlab.messages import Note, RoughLabError
from roughlab.tables.columns import quoted
from roughlab.tables.spelling import spelling_key, tidy_name

IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|#|№|no\.|s/n|(row|record|sample|case|serial|patient)[ _.-]?"
    r"(id|no\.?|num(ber)?)|unnamed: 0|__index_level_0__|.*(编号|序号|編號|序號)"
    r"|(学|工|行|病历|病例|住院|门诊|样本|身份证)号)|.*[a-z\u3400-\u9fff](ID|Id)"
)
"""A name that says that the column identifies rows."""

LABEL = re.compile(
    r"(.*[ _.-])?name|no|nr|num(ber)?|idx|index|row|obs|case|sample|record|object|instance|example|patient"
    r"|subject|u|.*(姓名|名称|名稱)|名字|[方药菜品]名|对象|论域u?|样本|样例|病例|患者",
    re.I,
)
"""A name that an identifier often has, but other columns may have too."""

QUANTITY = re.compile(
    r"(^|[^a-z])(age|dose|time|days?|weeks?|months?|years?|hours?|weight|height|length|size|level|score"
    r"|temp(erature)?|depth|price)([^a-z]|$)|[(（]|年龄|[量度重高]$|时间|天数",
    re.I,
)
COUNT = re.compile(r"counts?|weights?|freq(uency)?|频数|頻數|频次|权重|權重|人数|例数|计数", re.I)
DATE = re.compile(r"(^|[^a-z])date([^a-z]|$)|日期", re.I)
REMARK = re.compile(r"notes?|remarks?|comments?|备注|備註", re.I)
_DECISION = re.compile(r"class|decision|label|target|类别|分类|决策(属性)?|标签|结果", re.I)


def is_usual_name(text: str) -> bool:
    """Whether `text` is far likelier to head a column than to be a value in one."""
    return text.lower() in ("name", "姓名", "名称") or any(
        pattern.fullmatch(text) for pattern in (IDENTIFIER, _DECISION)
    )


def distinct_names(names: Sequence[str], row: int | None) -> tuple[list[str], list[Note]]:
    """A name for every column, and no name twice. `row` is where the file has them, if in one row."""
    given = [tidy_name(name) for name in names]
    taken = set(given)
    last_number: dict[str, int] = {}
    result, notes = [], []
    for position, name in enumerate(given, 1):
        chosen = stem = name or f"V{position}"
        if name in last_number or (not name and stem in taken):
            while chosen in taken:
                last_number[stem] = last_number.get(stem, 1) + 1
                chosen = f"{stem}_{last_number[stem]}"
        if name:
            last_number.setdefault(name, 1)
        if name and chosen != name:
            notes.append(
                Note(
                    "duplicate_name",
                    "Row {row}, column {position}: the name “{column}” is taken, so this one is “{new}”.",
                    row=row or 1,
                    position=position,
                    column=name,
                    new=chosen,
                )
            )
        taken.add(chosen)
        result.append(chosen)
    return result, notes


def find_column(wanted: str, names: Sequence[str]) -> str:
    """The column that a user means by its name, in any case or width, or by its position as ``#1``."""
    if wanted in names:
        return wanted
    key = spelling_key(tidy_name(str(wanted)))
    alike = [name for name in names if spelling_key(name) == key]
    if len(alike) == 1:
        return alike[0]
    if re.fullmatch(r"#\d{1,9}", key) and 1 <= int(key[1:]) <= len(names):
        return names[int(key[1:]) - 1]
    raise RoughLabError(
        "no_such_column",
        "There is no column “{column}”. The columns are {columns}.",
        column=wanted,
        columns=quoted(names),
    )
