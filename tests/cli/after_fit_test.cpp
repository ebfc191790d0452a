#include <cmath>
#include <string>

#include "program.hpp"

namespace after_fit_test {

using namespace program;

const Words florentine = bundled("florentine-marriage");

TEST_CASE("A saved fit serves every command after its network's file has gone") {
  const Folder folder;
  folder.write("e.csv", "from,to\na,b\nb,c\na,c\nc,d\nd,e\ne,f\nf,g\ng,h\ne,g\nh,i\n");
  const Words model{"e.csv", "--model", "edges + triangle"};
  folder.text({"fit", "e.csv", "--model", "edges", "--save", "small.json"});
  const Json fit =
      folder.json(Words{"fit", "--init", "small.json", "--precision", "0.01", "--save", "large.json"} + model);
  const Words direct = model + Words{"--coef", fit["coef"][0].dump() + ',' + fit["coef"][1].dump()};
  const Json draws = folder.json(Words{"simulate"} + direct)["statistics"];
  const Json panels = folder.json(Words{"gof", "--burnin", "900", "--interval", "90"} + direct)["tables"];
  folder.remove("e.csv");

  CHECK(folder.json({"show", "large.json"}) == fit);
  CHECK(folder.json({"simulate", "large.json"})["statistics"] == draws);
  CHECK(folder.json({"gof", "large.json", "--burnin", "900", "--interval", "90"})["tables"] == panels);
  CHECK_THAT(folder.json({"gof", "large.json", "--samples", "1000"})["tables"]["model"]["mean"][0].get<double>(),
             WithinAbs(10, 0.6));
  CHECK(panels["model"]["observed"] == Json{10, 2});
  CHECK_THAT(folder.json({"simulate", "large.json", "--moments"})["mean"][0].get<double>(), WithinAbs(10, 0.6));
  CHECK(folder.json({"diagnose", "large.json"})["tables"]["diagnostics"]["r_hat"][1] < 1.05);

  const Json tie = folder.json({"predict", "large.json", "--dyad", "a", "d", "--dyad", "a", "i", "--change-stats"});
  const double odds = std::exp(fit["coef"][0].get<double>() + fit["coef"][1].get<double>());
  CHECK_THAT(tie["tables"]["predictions"]["probability"][0].get<double>(), WithinRel(odds / (1 + odds), 1e-9));
  CHECK(tie["tables"]["predictions"]["change.triangle"] == Json{1, 0});
  CHECK(folder.json({"predict", "large.json", "--all", "--marginal"})["tables"]["predictions"]["to"].size() == 36);

  const Json ladder = folder.json({"compare", "small.json", "large.json"})["tables"]["comparison"];
  const double gain = fit["loglik"].get<double>() - 10 * std::log(10.0 / 36) - 26 * std::log(26.0 / 36);
  CHECK(ladder["name"][5] == "LR statistic");
  CHECK_THAT(ladder["model2"][5].get<double>(), WithinAbs(2 * gain, 1e-6));
}

TEST_CASE("A fit saved in version 1 of the format still opens") {
  // The fixture is never rewritten: it stands for the files that users have stored.
  const std::string fixture = ERGM_TESTS_DIR "/cli/fit_version_1.json";
  const Folder folder;
  const Json fit = folder.json({"show", fixture});
  const Json draws = folder.json({"simulate", fixture, "--given-observed", "--coef", "-50,0,0,0"})["statistics"];
  for (std::size_t k = 0; k < fit["observed"].size(); ++k) {
    CHECK_THAT(draws[0][k].get<double>(), WithinAbs(fit["observed"][k].get<double>(), 1e-9));
  }
  CHECK(fit["names"][4] == "offset(nodematch.team)");
  CHECK(fit["coef"][4] == 0.5);
  CHECK(folder.json({"predict", fixture, "--given-observed"})["tables"]["predictions"]["from"] == Json{"Zoë"});
  CHECK_THAT(folder.text({"diagnose", fixture}), mentions("edgecov.near"));
}

TEST_CASE("Simulated networks read back with the statistics that were reported") {
  const Folder folder;
  const Words model{"--model", "edges + isolates + nodecov('wealth')"};
  const Json draws = folder.json(Words{"simulate", "--coef", "-3,0,0.01", "--samples", "12", "--networks", "net"} +
                                 model + florentine);
  CHECK(folder.json(Words{"summary", "net-07.csv", "--nodes", "net-nodes.csv"} + model)["observed"] ==
        draws["statistics"][6]);
  CHECK(folder.has("net-12.csv"));
}

TEST_CASE("Tables go to files in the format of their ending") {
  const Folder folder;
  const Words gof =
      Words{"gof", "--model", "edges", "--coef", "-1.6", "--features", "degree,model", "--terms", "triangle"} +
      florentine;
  CHECK_THAT(folder.text(gof + Words{"-o", "gof.csv"}), mentions("Goodness of fit: Degree"));
  CHECK_THAT(folder.read("gof.csv"),
             mentions("\ndegree,0,1,") && mentions("\nmodel,edges,20,") && mentions("\nterms,triangle,3,"));
  CHECK(folder.text(gof + Words{"--format", "csv"}) == folder.read("gof.csv"));
  folder.text(gof + Words{"-o", "gof.tex"});
  CHECK_THAT(folder.read("gof.tex"), mentions("\\begin{tabular}"));
}

TEST_CASE("Every picture is drawn in every format, and labels stay text") {
  const Folder folder;
  std::string nodes = "id,team\n";
  std::string ties = "from,to\n";
  for (int node = 0; node < 12; ++node) {
    nodes +=
        std::to_string(node) + (node % 2 == 0 ? ",A\n" : ",\"z`touch ran` '\"\"1 @x_{2} 5%d \\n <b>&#x0; Zo\xeb\"\n");
    ties += std::to_string(node) + ',' + std::to_string(node % 3 == 0 ? (node + 2) % 12 : (node + 1) % 12) + '\n';
  }
  folder.write("n.csv", nodes);
  folder.write("e.csv", ties);
  folder.text(
      {"fit", "e.csv", "--nodes", "n.csv", "--model", "edges + nodefactor('team') + kstar(2)", "--save", "fit.json"});
  const auto draw = [&](const Words& command, const std::string& file) {
    folder.text(command + Words{file});
    return folder.read(file);
  };
  const Words command =
      GENERATE(Words{"gof", "fit.json", "--plot"}, Words{"plot", "coefficients", "fit.json", "fit.json", "-o"},
               Words{"plot", "traces", "fit.json", "-o"}, Words{"plot", "path", "fit.json", "-o"});
  CAPTURE(command);
  const std::string picture = draw(command, "it's `touch ran`.svg");
  CHECK_THAT(picture, mentions("</svg>") && !mentions("&#x0;"));
  if (command[1] != "path") CHECK_THAT(picture, mentions("z`touch ran` '\"1 @x_{2} 5%d \\n &lt;b") && mentions("Zo?"));
  CHECK(draw(command, "a.png").substr(1, 3) == "PNG");
  CHECK(draw(command, "a.pdf").substr(1, 3) == "PDF");
  CHECK_FALSE(folder.has("ran"));
  CHECK_THAT(folder.refusal(command + Words{"a.jpg"}), mentions(".svg"));
}

}  // namespace after_fit_test
