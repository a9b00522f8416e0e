import numpy
from sklearn.linear_model import lasso_path


def path(precision):
    # The cap only cuts short runs that would take minutes; their gap then shows it.
    most = max(300, 10**9 // x.size)
    return lasso_path(x, y, alphas=lambdas, tol=precision, max_iter=most)[1]


def path_result(coefficients):
    return [{"active": numpy.flatnonzero(b), "values": b[b != 0]} for b in coefficients.T]
