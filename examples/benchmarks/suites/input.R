fread <- function(path) sum(data.table::fread(path, nThread = 1, showProgress = FALSE)$y)

has_fread <- function() requireNamespace("data.table", quietly = TRUE)
