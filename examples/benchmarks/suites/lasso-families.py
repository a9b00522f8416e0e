import warnings

import numpy
from glum import GeneralizedLinearRegressor

warnings.simplefilter("ignore")


def path(family, precision):
    model = GeneralizedLinearRegressor(
        family=family, l1_ratio=1, alpha_search=True, alpha=list(lambdas), gradient_tol=precision
    )
    return model.fit(x, y)


def path_result(model):
    return [
        {"active": numpy.flatnonzero(b), "coefficients": [b[b != 0]], "intercepts": [float(a)]}
        for a, b in zip(model.intercept_path_, model.coef_path_)
    ]
