"""Classic tables that follow from their definitions."""

from functools import cache
from itertools import product

import pandas as pd

from roughlab.tables.table import DecisionTable

_SHAPES = ("round", "square", "octagon")
_ROBOT = {
    "head": _SHAPES,
    "body": _SHAPES,
    "smiling": ("yes", "no"),
    "holding": ("sword", "balloon", "flag"),
    "jacket": ("red", "yellow", "green", "blue"),
    "tie": ("yes", "no"),
}
_SQUARES = [
    f"{row} {column}" for row in ("top", "middle", "bottom") for column in ("left", "centre", "right")
]
_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_YES_NO = {True: "yes", False: "no"}


@cache
def monks(problem: int) -> DecisionTable:
    """All 432 robots, labelled by MONK's problem 1, 2 or 3."""
    robots = pd.DataFrame(product(*_ROBOT.values()), columns=list(_ROBOT))
    jacket, body = robots["jacket"], robots["body"]
    belongs = {
        1: (robots["head"] == body) | (jacket == "red"),
        2: (robots == robots.iloc[0]).sum(axis=1) == 2,
        3: ((jacket == "green") & (robots["holding"] == "sword"))
        | ((jacket != "blue") & (body != "octagon")),
    }[problem]
    return DecisionTable(robots.assign(belongs=belongs.map(_YES_NO)), "belongs")


@cache
def tic_tac_toe() -> DecisionTable:
    """The 958 final boards of games that x begins."""
    playing, ended = {"." * 9}, set()
    for player in "xoxoxoxox":
        boards = {
            board[:at] + player + board[at + 1 :] for board in playing for at in range(9) if board[at] == "."
        }
        ended |= {board for board in boards if _has_won(player, board) or "." not in board}
        playing = boards - ended
    rows = [[*board, _YES_NO[_has_won("x", board)]] for board in sorted(ended, reverse=True)]
    return DecisionTable(pd.DataFrame(rows, columns=[*_SQUARES, "x wins"]).replace(".", "blank"), "x wins")


def _has_won(player: str, board: str) -> bool:
    return any(all(board[at] == player for at in line) for line in _LINES)
