library(glmnet)

path <- function(family, precision) {
  response <- switch(family, cox = survival::Surv(y, event), multinomial = factor(y), y)
  glmnet(x, response, family = family, lambda = lambdas, type.multinomial = "grouped",
         cox.ties = "efron", control = list(thresh = precision, maxit = 1e8))
}

path_result <- function(fit) {
  betas <- lapply(if (is.list(fit$beta)) unname(fit$beta) else list(fit$beta), as.matrix)
  intercepts <- matrix(if (is.null(fit$a0)) 0 else fit$a0, length(betas), ncol(betas[[1]]))
  lapply(seq_len(ncol(intercepts)), function(k) {
    active <- unname(which(betas[[1]][, k] != 0))
    list(active = I(active - 1), intercepts = I(intercepts[, k]),
         coefficients = lapply(betas, function(beta) I(unname(beta[active, k]))))
  })
}
