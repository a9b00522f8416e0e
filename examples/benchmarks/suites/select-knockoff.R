suppressMessages(library(knockoff))

# The columns, from 1, that the filter selects with its default knockoffs and statistic, on one core.
selection <- function(q) {
  statistic <- function(...) stat.glmnet_coefdiff(..., cores = 1)
  as.list(unname(knockoff.filter(x, y, fdr = q, statistic = statistic)$selected))
}
