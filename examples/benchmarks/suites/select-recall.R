suppressMessages({library(knockoff); library(Boruta)})

# Each returns the columns, from 1, that the method selects with its defaults.
knockoffs <- function(q) as.list(unname(knockoff.filter(x, y, fdr = q, statistic = function(...) stat.glmnet_coefdiff(..., cores = 1))$selected))

boruta <- function() as.list(unname(which(Boruta(as.data.frame(x), y, num.threads = 1)$finalDecision == "Confirmed")))
