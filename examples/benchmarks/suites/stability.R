library(glmnet)

# Each predictor's share of the half-samples, taking the last step of the path within the cap.
frequencies <- function(subsamples, most) {
  counts <- numeric(ncol(x))
  half <- nrow(x) %/% 2
  for (pair in seq_len(subsamples / 2)) {
    order <- sample(nrow(x))
    for (rows in list(order[1:half], order[half + 1:half])) {
      fit <- glmnet(x[rows, ], y[rows], dfmax = most)
      counts <- counts + (fit$beta[, max(which(fit$df <= most))] != 0)
    }
  }
  unname(counts / subsamples)
}
