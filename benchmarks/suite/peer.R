# Does one task with statnet's ergm, at its default settings, for peer.hpp. It reads job.txt and the network's files in
# the folder ERGM_PEER_FOLDER, and writes lines of a name and a number to answer.txt. Only the task itself is timed.
suppressMessages(library(ergm))
setwd(Sys.getenv("ERGM_PEER_FOLDER"))
job <- as.list(read.dcf("job.txt")[1, ])
numbers <- function(text) scan(text = text, quiet = TRUE)

answer <- function(...) {
  values <- lapply(list(...), as.numeric)
  writeLines(sprintf("%s %.17g", rep(names(values), lengths(values)), unlist(values)), "answer.txt")
}

export <- function() {
  data(list = job$data)
  net <- get(job$data)
  nodes <- data.frame(id = seq_len(network.size(net)))
  for (name in setdiff(list.vertex.attributes(net), c("na", "vertex.names"))) nodes[[name]] <- net %v% name
  ties <- as.edgelist(net)
  write.csv(nodes, "nodes.csv", row.names = FALSE)
  write.csv(data.frame(from = ties[, 1], to = ties[, 2]), "edges.csv", row.names = FALSE)
  answer(nodes = nrow(nodes))
}

read_network <- function() {
  nodes <- read.csv("nodes.csv", colClasses = c(id = "character"))
  first_mode <- as.integer(job$first_mode)
  net <- network.initialize(nrow(nodes), directed = as.logical(job$directed),
                            bipartite = if (first_mode > 0) first_mode else FALSE)
  for (name in names(nodes)[-1]) net %v% name <- nodes[[name]]
  for (file in c("edges.csv", "missing.csv")) {
    dyads <- read.csv(file, colClasses = "character")
    if (nrow(dyads) == 0) next
    net[cbind(match(dyads$from, nodes$id), match(dyads$to, nodes$id))] <- if (file == "edges.csv") 1 else NA
  }
  net
}

timed <- function(work) {
  start <- proc.time()[["elapsed"]]
  value <- suppressWarnings(suppressMessages(work))
  list(value = value, seconds = proc.time()[["elapsed"]] - start)
}

run_task <- function() {
  net <- read_network()
  model <- as.formula(paste("net ~", job$formula))
  constraints <- as.formula(paste("~", if (nzchar(job$constraints)) job$constraints else "."))
  offsets <- if (nzchar(job$offsets)) numbers(job$offsets)
  # R loads much of a package on first use. A user who fits many models pays that once, so it is not timed.
  timed(ergm(network.initialize(6, directed = FALSE) ~ edges))
  timed(summary(model))
  set.seed(as.integer(job$seed))

  estimate <- function(method) {
    timed(ergm(model, constraints = constraints, offset.coef = offsets, eval.loglik = FALSE, estimate = method))
  }
  if (job$task %in% c("mle", "mple")) {
    run <- estimate(toupper(job$task))
    answer(seconds = run$seconds, coefficients = coef(run$value))
  } else if (job$task == "fit") {
    run <- estimate("MLE")
    bridge <- timed(logLik(logLik(run$value, add = TRUE)))
    answer(seconds = run$seconds + bridge$seconds, loglik_seconds = bridge$seconds, loglik = bridge$value,
           error = sqrt(attr(bridge$value, "vcov")), gof_seconds = timed(gof(run$value))$seconds)
  } else if (job$task == "simulate") {
    control <- control.simulate.formula(MCMC.burnin = as.integer(job$burn_in), MCMC.interval = as.integer(job$interval))
    run <- timed(simulate(model, coef = numbers(job$coefficients), nsim = as.integer(job$samples), output = "stats",
                          control = control))
    answer(seconds = run$seconds, statistics = run$value)
  } else {
    stop("unknown task ", job$task)
  }
}

if (job$task == "export") export() else run_task()
