import numpy
from abess import CoxPHSurvivalAnalysis, LinearRegression, LogisticRegression, PoissonRegression

MODELS = {
    "gaussian": LinearRegression,
    "binomial": LogisticRegression,
    "poisson": PoissonRegression,
    "cox": CoxPHSurvivalAnalysis,
}


def best_subset(family, size=None):
    model = MODELS[family](support_size=None if size is None else [size], thread=1)
    return model.fit(x, numpy.column_stack([y, event]) if family == "cox" else y)


def best_subset_result(model):
    return [f"x{j + 1}" for j in numpy.flatnonzero(model.coef_)]
