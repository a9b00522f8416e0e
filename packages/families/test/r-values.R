# Writes r-values.json: a small table, and what R's own functions make of it.
library(MASS); library(survival); library(nnet)
set.seed(1); n <- 61
d <- data.frame(a = round(rnorm(n), 2), b = round(100 + 10 * runif(n), 1), w = sample(1:3, n, TRUE),
  o = round(runif(n), 2), m = sample(1:90, n, TRUE), s = rep(0:1, length = n), e = rbinom(n, 1, .7))
d <- within(d, { normal <- round(a + rnorm(n), 2); k <- rbinom(n, m, plogis(a))
  count <- rnbinom(n, mu = exp(3 + a + o), size = 2); time <- ceiling(4 * rexp(n, exp(a)))
  class <- findInterval(a + rnorm(n), c(-.5, .5)) })
tight <- glm.control(1e-13, 100)
told <- function(f, ...) c(estimates = list(c(t(coef(f)))), errors = list(sqrt(diag(vcov(f)))), logLikelihood = logLik(f), ...)
hazards <- function(ties) {
  f <- coxph(Surv(time, e) ~ a + b + strata(s) + offset(o), d, weights = w, ties = ties, robust = FALSE)
  curve <- survfit(f, data.frame(a = 1, b = 105, o = 0, s = 1))
  told(f, survival = summary(curve, times = 2)$surv, concordance = concordance(f)$concordance)
}
nb <- glm.nb(count ~ a + b + offset(o), d, weights = w, control = tight)
fits <- list(
  gaussian = told(lm(normal ~ a + b + offset(o), d[rep(1:n, d$w), ])),
  binomial = told(glm(cbind(k, m - k) ~ a + b + offset(o), binomial, d, w, control = tight)),
  poisson = told(glm(count ~ a + b + offset(o), poisson, d, w, control = tight)),
  negativeBinomial = told(nb, theta = nb$theta),
  multinomial = told(multinom(class ~ a + b, d, w, reltol = 1e-16, maxit = 1e4, trace = FALSE)),
  censored = with(survreg(Surv(ifelse(r <= -1, NA, r - .5), ifelse(r >= 2, NA, r + .5), type = "interval2") ~ a + b,
    transform(d, r = pmin(2, pmax(-1, floor(normal + .5)))), weights = w, dist = "gaussian"),
    list(estimates = coefficients, logLikelihood = loglik[2], scale = scale)),
  efron = hazards("efron"), breslow = hazards("breslow"))
json <- function(x) if (is.list(x)) paste0("{", paste0('"', names(x), '":', sapply(x, json), collapse = ","), "}") else
  if (length(x) > 1) paste0("[", paste(signif(x, 12), collapse = ","), "]") else signif(x, 12)
writeLines(json(list(table = as.list(d), fits = fits)), "r-values.json")
