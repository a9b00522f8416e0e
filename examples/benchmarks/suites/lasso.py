import numpy
from sklearn.linear_model import lasso_path


def path(precision):
    return lasso_path(x, y, alphas=lambdas, tol=precision, max_iter=1_000_000)[1]


def path_result(coefficients):
    return [{"active": numpy.flatnonzero(b), "values": b[b != 0]} for b in coefficients.T]
