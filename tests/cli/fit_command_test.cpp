#include <cmath>
#include <csignal>
#include <string>

#include "program.hpp"

namespace fit_command_test {

using namespace program;

const Words florentine = bundled("florentine-marriage");  // 20 ties among 120 dyads.

TEST_CASE("The program sums and fits a network, as text and as JSON") {
  const Folder folder;
  const Json summary = folder.json(Words{"summary", "--model", "edges + triangle"} + florentine);
  CHECK(summary == Json{{"names", {"edges", "triangle"}}, {"observed", {20, 3}}, {"notes", Json::array()}});

  const Words command = Words{"fit", "--model", "edges"} + florentine;
  const Json fit = folder.json(command);
  const double likelihood = 20 * std::log(1.0 / 6) + 100 * std::log(5.0 / 6);
  CHECK(fit["status"] == "converged");
  CHECK_THAT(fit["coef"][0].get<double>(), WithinAbs(std::log(0.2), 1e-8));
  CHECK_THAT(fit["se"][0].get<double>(), WithinAbs(std::sqrt(0.06), 1e-8));
  CHECK_THAT(fit["bic"].get<double>(), WithinAbs(std::log(120) - 2 * likelihood, 1e-8));
  CHECK(fit["loglik_mc_se"] == 0);
  CHECK(folder.json(command + Words{"--no-loglik"})["loglik"].is_null());
  CHECK_THAT(folder.text(command), mentions("-1.6094") && mentions("AIC: 110.13"));
  CHECK(folder.run(command).err.empty());
}

TEST_CASE("Every method of the program repeats on any number of threads") {
  const Folder folder;
  const std::string method = GENERATE("mle", "mple", "robbins-monro");
  const auto fit = [&](const Words& more) {
    Json json = folder.json(Words{"fit", "--model", "edges + kstar(2)", "--method", method} + florentine + more);
    json.erase("seconds");
    return json;
  };
  const Json first = fit({"--threads", "1"});
  CHECK(first == fit({"--threads", "3"}));
  CHECK(first["se"] != fit({"--seed", "2"})["se"]);
  CHECK(first["loglik"].is_null() == (method == "mple"));
  if (method == "mple") CHECK(fit({"--no-se"})["se"].empty());
}

TEST_CASE("The program takes lists with minus signs and infinities, and targets without a network") {
  const Folder folder;
  folder.write("n.csv", "id,team\n1,a\n2,a\n3,b\n4,b\n5,b\n");  // 6 dyads join the teams.
  const Words model{"--nodes", "n.csv", "--model", "edges + offset(nodematch('team'))"};
  const Json fit = folder.json(Words{"fit", "--offset-coef", "-Inf", "--target-stats", "1.5", "--no-loglik"} + model);
  CHECK_THAT(fit["coef"][0].get<double>(), WithinAbs(std::log(1.5 / 4.5), 1e-6));
  CHECK(fit["coef"][1] == "-Inf");
  for (const Words& coefficients : {Words{"--coef", "40, -Inf"}, Words{"--offset-coef", "-Inf", "--coef", "40"}}) {
    CHECK(folder.json(Words{"simulate", "--samples", "2e0"} + model + coefficients)["statistics"] ==
          Json{{6, 0}, {6, 0}});
  }
  const Json counted =
      folder.json({"fit", "--node-count", "4,5", "--bipartite", "--model", "edges", "--target-stats", "5"});
  CHECK_THAT(counted["coef"][0].get<double>(), WithinAbs(std::log(5.0 / 15), 1e-6));
}

TEST_CASE("A fit without an answer exits with 1 and says why") {
  const Outcome outcome = Folder().run(Words{"fit", "--model", "edges + kstar(1)", "--json"} + florentine);
  CHECK(outcome.status == 1);
  CHECK(Json::parse(outcome.out)["status"] == "not_identified");
  CHECK_THAT(Json::parse(outcome.out)["message"].get<std::string>(), mentions("kstar1"));
}

TEST_CASE("Bad input exits with 2 and names the cause") {
  const Folder folder;
  folder.write("e.csv", "from,to\na,b\nb,c\n");
  const Words fit{"fit", "e.csv", "--model", "edges"};
  const Words simulate{"simulate", "e.csv", "--model", "edges"};
  CHECK_THAT(folder.refusal({}), mentions("summary"));
  CHECK_THAT(folder.refusal({"fit", "e.csv"}), mentions("--model"));
  CHECK_THAT(folder.refusal({"fit", "--model", "edges"}), mentions("network's file"));
  CHECK_THAT(folder.refusal({"fit", "absent.csv", "--model", "edges"}), mentions("absent.csv"));
  CHECK_THAT(folder.refusal(fit + Words{"--seed", "-1"}), mentions("--seed"));
  CHECK_THAT(folder.refusal(fit + Words{"--init", "1,2"}), mentions("--init has 2 values"));
  CHECK_THAT(folder.refusal(fit + Words{"--save", "./e.csv"}), mentions("input"));
  folder.text(fit + Words{"--save", "fit.json"});
  CHECK_THAT(folder.refusal(fit + Words{"--init", "fit.json", "--save", "fit.json"}), mentions("input"));
  CHECK_THAT(folder.refusal(fit + Words{"--save", "absent/fit.json"}), mentions("absent/fit.json"));
  CHECK_THAT(folder.refusal(fit + Words{"--save", "a", "-o", "./a"}), mentions("two outputs"));
  CHECK_THAT(folder.refusal(simulate), mentions("--coef"));
  CHECK_THAT(folder.refusal(simulate + Words{"--coef", "1,,2"}), mentions("1,,2"));
  CHECK_THAT(folder.refusal(simulate + Words{"--coef", "nan"}), mentions("nan"));
  CHECK_THAT(folder.refusal({"gof", "e.csv"}), mentions("saved fit"));
  CHECK_THAT(folder.refusal({"gof", "e.csv", "--constraints", "edges"}), mentions("--model"));
  CHECK(folder.read("e.csv") == "from,to\na,b\nb,c\n");
}

TEST_CASE("Running out of memory is a plain error", "[unsanitized]") {
  const Folder folder;
  const Words words{"simulate", "--node-count", "9", "--model", "edges", "--coef", "0", "--samples", "2e8"};
  const Outcome outcome = folder.finish(folder.start(words, -1, 1U << 30U));
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, mentions("out of memory"));
}

TEST_CASE("A terminal shows progress, and Ctrl-C prints where the fit had got to") {
  const Folder folder;
  folder.write("fit.json", "an earlier fit");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  const int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
  const Words endless{"fit",      "--model", "edges + gwdegree(0.25, fixed=TRUE)", "--precision", "0.001", "--save",
                      "fit.json", "--json"};
  const pid_t child = folder.start(endless + bundled("ecoli"), screen);
  close(screen);
  std::string shown;
  for (char c = 0; shown.find("iteration") == std::string::npos && read(terminal, &c, 1) == 1;) shown += c;
  kill(child, SIGINT);
  usleep(200);
  kill(child, SIGINT);  // As `timeout` does.
  const Outcome outcome = folder.finish(child);
  close(terminal);
  CHECK_THAT(shown, mentions("iteration"));
  REQUIRE(outcome.status == 1);
  CHECK(Json::parse(outcome.out)["status"] == "cancelled");
  CHECK(Json::parse(outcome.out)["coef"].size() == 2);
  CHECK(folder.read("fit.json") == "an earlier fit");
}

}  // namespace fit_command_test
