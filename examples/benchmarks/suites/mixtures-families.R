suppressMessages(library(flexmix))

search <- function(family, grouped) {
  set.seed(1)
  table <- data.frame(x = x, y = y, id = id)
  terms <- paste(grep("^x", names(table), value = TRUE), collapse = " + ")
  formula <- as.formula(paste("y ~", terms, if (grouped) "| id"))
  fits <- stepFlexmix(formula, data = table, model = FLXMRglm(family = family), k = 1:4, nrep = 3, verbose = FALSE)
  getModel(fits, "BIC")
}
search_result <- function(fit) clusters(fit)
