#pragma once

#include <CLI/CLI.hpp>

namespace suite {

void add_statnet(CLI::App& app);
void add_workflow(CLI::App& app);
void add_interfaces(CLI::App& app);
void add_scale(CLI::App& app);
void add_calibration(CLI::App& app);
void add_enumeration(CLI::App& app);

}  // namespace suite
