# statnet's side of term_steps.cpp: the processor time of a step with each term of job.txt, at default settings.
suppressMessages(library(ergm))
setwd(Sys.getenv("ERGM_PEER_FOLDER"))
job <- as.list(read.dcf("job.txt")[1, ])

nodes <- read.csv("nodes.csv")
ties <- read.csv("edges.csv")
net <- network.initialize(nrow(nodes), directed = job$directed == "TRUE",
                          bipartite = if (job$first_mode == "0") FALSE else as.integer(job$first_mode))
net <- add.edges(net, match(ties$from, nodes$id), match(ties$to, nodes$id))
for (name in c("size", "g", "x")) net %v% name <- nodes[[name]]
# A dyad covariate is a full matrix here, so only the small network gets one.
if (nrow(nodes) <= 1000) net %n% "kin" <- as.matrix(net)

nanoseconds_a_step <- function(term) {
  model <- as.formula(paste("net ~ edges + nodecov('size') +", term))
  coefficients <- numeric(nparam(ergm_model(model)))
  coefficients[1:2] <- scan(text = job$coefficients, quiet = TRUE)
  state <- simulate(model, coef = coefficients, return.args = "ergm_state")$object
  seconds <- function(steps) {
    control <- control.simulate.formula(MCMC.burnin = steps, MCMC.interval = 1)
    control$MCMC.samplesize <- 1
    system.time(ergm_MCMC_sample(state, control, theta = coefficients), gcFirst = FALSE)[["user.self"]]
  }
  set_up <- min(seconds(1), seconds(1))
  steps <- 2000
  while ((spent <- seconds(steps) - set_up) < max(as.numeric(job$seconds), set_up)) steps <- 4 * steps
  1e9 * spent / steps
}

times <- sapply(strsplit(gsub("\n", "", job$terms), ";")[[1]], function(term) {
  tryCatch(suppressMessages(nanoseconds_a_step(term)), error = function(error) {
    message(term, ": ", conditionMessage(error))
    NaN
  })
})
writeLines(sprintf("nanoseconds %g", times), "answer.txt")
