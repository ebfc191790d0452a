#pragma once

// Optional: it needs POSIX, and gnuplot on the PATH when a picture is drawn.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>

#include <ergm/analysis/coefficient_plot.hpp>
#include <ergm/analysis/gof_plot.hpp>
#include <ergm/analysis/path_plot.hpp>
#include <ergm/analysis/trace_plot.hpp>
#include <ergm/io/text_file.hpp>
#include <ergm/io/write_file.hpp>

extern "C" char**
    environ;  // NOLINT(*-redundant-declaration, *-non-const-global-variables): not all systems declare it.

namespace ergm {

namespace detail {

enum class PlotFormat { svg, png, pdf, script };

inline PlotFormat plot_format_of(const std::string& path) {
  if (path.ends_with(".svg")) return PlotFormat::svg;
  if (path.ends_with(".png")) return PlotFormat::png;
  if (path.ends_with(".pdf")) return PlotFormat::pdf;
  if (path.ends_with(".gp")) return PlotFormat::script;
  fail("cannot draw ", path, ": a picture's name must end in .svg, .png, .pdf or, for the script, .gp");
}

inline std::string terminal_of(const Plot& plot, PlotFormat format) {
  if (format == PlotFormat::svg) return concat("svg dynamic font 'sans-serif,12' size ", plot.width, ',', plot.height);
  if (format == PlotFormat::png) {
    return concat("pngcairo font 'sans,9' fontscale 2 linewidth 2 pointscale 2 size ", 2 * plot.width, ',',
                  2 * plot.height);
  }
  return concat("pdfcairo font 'sans,9' fontscale 0.75 pointscale 0.75 size ", plot.width / 96.0, "in,",
                plot.height / 96.0, "in");
}

inline File temporary_file() {
  File file(std::tmpfile());
  if (!file) fail("cannot make a temporary file for gnuplot: ", std::strerror(errno));
  return file;
}

inline std::string read_from_start(std::FILE* file) {
  std::fseek(file, 0, SEEK_END);
  std::string bytes(static_cast<std::size_t>(std::max(0L, std::ftell(file))), '\0');
  std::rewind(file);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  return bytes;
}

/// Returns what gnuplot prints. No shell runs, the user's start-up file is not read, and gnuplot sees no path.
inline std::string run_gnuplot(std::string_view script) {
  const std::array<File, 3> streams{temporary_file(), temporary_file(), temporary_file()};
  if (std::fwrite(script.data(), 1, script.size(), streams[0].get()) != script.size() ||
      std::fflush(streams[0].get()) != 0) {
    fail("cannot write a temporary file for gnuplot: ", std::strerror(errno));
  }
  std::rewind(streams[0].get());
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  int target = STDIN_FILENO;
  for (const File& stream : streams) posix_spawn_file_actions_adddup2(&actions, fileno(stream.get()), target++);
  std::array<std::string, 2> words{"gnuplot", "--default-settings"};
  const std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, "gnuplot", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail("cannot run gnuplot, which draws the pictures: ", std::strerror(error));
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0) fail("gnuplot failed: ", read_from_start(streams[2].get()));
  return read_from_start(streams[1].get());
}

/// The bytes of a picture's file, in the format that the path's ending asks for.
inline std::string picture_bytes(const std::string& path, const Plot& plot) {
  const PlotFormat format = plot_format_of(path);
  if (format == PlotFormat::script) return plot.script;
  return run_gnuplot("set terminal " + terminal_of(plot, format) + " background 'white'\n" + plot.script);
}

}  // namespace detail

/// By the ending of the path: .svg, .png, .pdf, or .gp for the script. Throws for any other.
inline void write_plot(const std::string& path, const Plot& plot) {
  detail::write_file(path, detail::picture_bytes(path, plot));
}

}  // namespace ergm
