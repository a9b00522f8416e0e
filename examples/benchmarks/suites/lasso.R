library(glmnet)

path <- function(precision) {
  glmnet(x, y, lambda = lambdas, control = list(thresh = precision, maxit = 1e8))
}

path_result <- function(fit) {
  beta <- as.matrix(fit$beta)
  lapply(seq_len(ncol(beta)), function(k) {
    active <- unname(which(beta[, k] != 0))
    list(active = I(active - 1), values = I(unname(beta[active, k])))
  })
}
