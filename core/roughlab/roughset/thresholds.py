"""The thresholds α, β and θ: their ranges, their comparison, and α and β from losses."""

from dataclasses import astuple, dataclass
from math import isfinite
from numbers import Real
from typing import Any

from roughlab.messages import RoughLabError

# Far above the rounding error of a ratio, far below the gap between a slider's value and a ratio of counts.
TOLERANCE = 1e-12


def reaches(value: Any, threshold: Any) -> Any:
    """``value >= threshold`` as on paper: 3 in 10 reaches 0.30000000000000004."""
    return value >= threshold * (1 - TOLERANCE)


def exceeds(value: Any, threshold: Any) -> Any:
    """``value > threshold`` as on paper."""
    return value > threshold + TOLERANCE


def check_alpha(alpha: float, beta: float = 0.0) -> None:
    if not isinstance(alpha, Real) or not 0 < alpha <= 1:
        raise RoughLabError("alpha_range", "α must be above 0 and at most 1, not {alpha}.", alpha=alpha)
    if not 0 <= beta < alpha:
        raise RoughLabError(
            "beta_range",
            "β must be at least 0 and below α ({alpha:g}), not {beta:g}.",
            alpha=alpha,
            beta=beta,
        )


def check_theta(theta: float) -> None:
    if not isinstance(theta, Real) or not 0 <= theta <= 1:
        raise RoughLabError("theta_range", "θ must be from 0 to 1, not {theta}.", theta=theta)


@dataclass(frozen=True)
class Losses:
    """The cost of accepting (P), deferring (B) or rejecting (N) a member (P) or a non-member (N).

    >>> Losses(pp=0, bp=2, np=6, pn=9, bn=1, nn=0).thresholds()
    (0.8, 0.2)
    """

    pp: float
    bp: float
    np: float
    pn: float
    bn: float
    nn: float

    def thresholds(self) -> tuple[float, float]:
        """The α and β at which the cheapest action changes."""
        if not all(isinstance(loss, Real) and isfinite(loss) for loss in astuple(self)):
            raise RoughLabError("loss_missing", "Each of the six losses must be a number.")
        orders = {
            "λPP ≤ λBP": self.pp <= self.bp,
            "λBP < λNP": self.bp < self.np,
            "λNN ≤ λBN": self.nn <= self.bn,
            "λBN < λPN": self.bn < self.pn,
        }
        for order, holds in orders.items():
            if not holds:
                raise RoughLabError("loss_order", "The losses must satisfy {order}.", order=order)
        alpha = (self.pn - self.bn) / ((self.pn - self.bn) + (self.bp - self.pp))
        beta = (self.bn - self.nn) / ((self.bn - self.nn) + (self.np - self.bp))
        if reaches(beta, alpha):
            raise RoughLabError(
                "loss_no_boundary",
                "These losses give β = {beta:.3g} and α = {alpha:.3g}, which breaks β < α. "
                "Make deferring cheaper (λBP, λBN).",
                alpha=alpha,
                beta=beta,
            )
        return alpha, beta
