# Runs the functions of one file for peer.ts: a JSON request a line in, a JSON reply a line out.
suppressPackageStartupMessages(source(commandArgs(trailingOnly = TRUE)[1]))

local({
  reply <- function(value) {
    json <- jsonlite::toJSON(value, auto_unbox = TRUE, digits = I(17), null = "null", na = "null")
    cat("\n@reply ", json, "\n", sep = "")
    flush(stdout())
  }

  load_variable <- function(request) {
    values <- readBin(request$path, "double", prod(request$shape))
    if (length(request$shape) == 2) dim(values) <- request$shape
    assign(request$load, values, envir = globalenv())
    list(ready = TRUE)
  }

  time_call <- function(request) {
    run <- get(request$call, envir = globalenv())
    describe <- get0(paste0(request$call, "_result"), envir = globalenv(), ifnotfound = identity)
    usage <- proc.time()
    start <- Sys.time()
    value <- do.call(run, as.list(request$args))
    wall <- as.numeric(Sys.time() - start, units = "secs")
    list(wall = wall, cpu = sum((proc.time() - usage)[1:2]), result = describe(value))
  }

  requests <- file("stdin", "r")
  reply(list(ready = TRUE))
  while (length(line <- readLines(requests, 1)) > 0) {
    request <- jsonlite::fromJSON(line)
    serve <- if (is.null(request$load)) time_call else load_variable
    tryCatch(reply(serve(request)), error = function(e) reply(list(error = conditionMessage(e))))
  }
})
