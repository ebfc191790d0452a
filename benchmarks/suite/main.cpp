// The benchmarks that fit models. benchmarks/run builds this program and installs statnet for it.

#include <cstdio>
#include <exception>

#include "commands.hpp"

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  CLI::App app("Benchmarks of ergm");
  app.option_defaults()->always_capture_default();
  app.require_subcommand(1);
  suite::add_statnet(app);
  suite::add_workflow(app);
  suite::add_interfaces(app);
  suite::add_scale(app);
  suite::add_calibration(app);
  suite::add_enumeration(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Error& error) {
    return app.exit(error);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
