library(capushe)

models <- function() data.frame(model = paste0("m", seq_along(pen)), pen, complexity, contrast)

ddse <- function() suppressWarnings(DDSE(models()))
ddse_result <- function(fit) list(model = fit@model, slopes = fit@kappa)

jump <- function() suppressWarnings(Djump(models()))
jump_result <- function(fit) list(model = fit@model)
