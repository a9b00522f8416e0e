suppressMessages(library(earth))

mars <- function() earth(x, y, degree = 2)

# The columns, from 1, that the pruned model uses.
mars_result <- function(fit) {
  as.list(unname(which(colSums(fit$dirs[fit$selected.terms, , drop = FALSE] != 0) > 0)))
}
