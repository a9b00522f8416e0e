suppressMessages(library(Boruta))

# The columns, from 1, that it confirms with its defaults.
selection <- function() {
  as.list(unname(which(Boruta(as.data.frame(x), y, num.threads = 1)$finalDecision == "Confirmed")))
}
