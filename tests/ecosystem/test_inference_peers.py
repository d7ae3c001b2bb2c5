"""Fits beside statsmodels, and in IPython."""

import numpy as np
import pytest
import statsmodels.api as sm
from IPython.core.formatters import DisplayFormatter

import lsq_fn as lsq

RISING = [3, 5, 6, 9, 12]


def bounds(interval):
    return np.array([*interval.unwrap()])


@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("n", [3, 12, 400])
def test_agrees_with_statsmodels(n, weighted, through_origin):
    rng = np.random.default_rng(n)
    x, w = rng.normal(3, 2, n), rng.uniform(0.2, 5, n) if weighted else np.ones(n)
    y = 1 + 0.4 * x + rng.normal(size=n) / np.sqrt(w)
    at, new_w = np.array([-2.0, 3.1, 20.0]), np.array([0.5, 1, 4])

    def design(values):
        return values[:, None] if through_origin else np.column_stack([np.ones(len(values)), values])

    theirs = sm.WLS(y, design(x), weights=w).fit()
    predicted = theirs.get_prediction(design(at), weights=new_w)
    fit = lsq.fit(x, y, weights=w if weighted else None, through_origin=through_origin).unwrap()
    pairs = [
        ((fit.slope, fit.slope_stderr.unwrap()), (theirs.params[-1], theirs.bse[-1])),
        ((fit.p_value.unwrap(), fit.sigma.unwrap()), (theirs.pvalues[-1], theirs.scale**0.5)),
        ((fit.r_squared.unwrap(), fit.adjusted_r_squared.unwrap()), (theirs.rsquared, theirs.rsquared_adj)),
        (bounds(fit.slope_interval(0.8)), theirs.conf_int(0.2)[-1]),
        (fit.residuals(x, y), theirs.resid),
        (fit.predict(at), predicted.predicted_mean),
        (bounds(fit.confidence_interval(at, 0.9)).T, predicted.conf_int(alpha=0.1)),
        (bounds(fit.prediction_interval(at, weight=new_w)).T, predicted.conf_int(obs=True)),
        (bounds(fit.prediction_interval(at[0], weight=0.5)), predicted.conf_int(obs=True)[0]),
    ]
    if not through_origin:
        pairs += [
            (
                (fit.intercept_stderr.unwrap(), fit.intercept_p_value.unwrap()),
                (theirs.bse[0], theirs.pvalues[0]),
            ),
            (bounds(fit.intercept_interval()), theirs.conf_int()[0]),
        ]
    for ours, expected in pairs:
        np.testing.assert_allclose(ours, expected, rtol=1e-9)


def test_a_notebook_shows_the_tables_as_plain_text():
    fit, fits = lsq.fit(range(5), RISING).unwrap(), lsq.fit_by(["<b>\x1b"] * 5, range(5), RISING).unwrap()
    for value in (fit, fits):
        assert DisplayFormatter().format(value)[0] == {"text/plain": str(value)}
        assert DisplayFormatter().format([value])[0] == {"text/plain": repr([value])}
    assert "<b>\\x1b " in str(fits)
