suppressMessages({
  library(flexmix)
  library(mixtools)
})

table_of <- function() data.frame(x = x, y = y)

models_of <- function(table) {
  predictors <- grep("^x", names(table), value = TRUE)
  lapply(grep("^y", names(table), value = TRUE), function(response) FLXMRglm(reformulate(predictors, response)))
}

search <- function() {
  set.seed(1)
  table <- table_of()
  fits <- stepFlexmix(~1, data = table, model = models_of(table), k = 1:4, nrep = 3, verbose = FALSE)
  getModel(fits, "BIC")
}
search_result <- function(fit) clusters(fit)

gated <- function(file, response, truth) {
  set.seed(1)
  table <- read.csv(file, stringsAsFactors = TRUE)
  predictors <- setdiff(names(table), c(response, truth))
  numbers <- Filter(function(name) is.numeric(table[[name]]), predictors)
  gate <- FLXPmultinom(reformulate(paste0("scale(", numbers, ")")))
  fits <- stepFlexmix(reformulate(predictors, response), data = table, concomitant = gate, k = 1:5, nrep = 5, verbose = FALSE)
  getModel(fits, "BIC")
}
gated_result <- search_result

flexmix_steps <- function(count) {
  table <- table_of()
  control <- list(iter.max = count, tolerance = 0, minprior = 0)
  flexmix(~1, data = table, model = models_of(table), cluster = as.integer(labels), control = control)
}
flexmix_steps_result <- function(fit) list(iterations = fit@iter, logLikelihood = fit@logLik)

mixtools_steps <- function(count) {
  set.seed(1)
  capture.output(fit <- regmixEM(as.vector(y), x, k = 3, maxit = count, epsilon = -Inf))
  fit
}
mixtools_steps_result <- function(fit) list(iterations = length(fit$all.loglik) - 1, logLikelihood = fit$loglik)
