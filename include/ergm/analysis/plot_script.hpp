#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/analysis/table.hpp>
#include <ergm/core/error.hpp>

namespace ergm {

/// A picture as a gnuplot script that holds its data and names no terminal or file. io/gnuplot.hpp draws it.
struct Plot {
  std::string script{};
  int width = 0;  ///< In points.
  int height = 0;
};

namespace detail {

/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
inline const char* plot_colour(std::size_t index) {
  constexpr std::array colours{"'#0072b2'", "'#e69f00'", "'#009e73'", "'#cc79a7'", "'#56b4e9'", "'#d55e00'"};
  return colours[index % colours.size()];
}

inline constexpr const char* observed_colour = "'#c1272d'";

/// Bytes that form no UTF-8 character would spoil a whole SVG file, so they become question marks.
inline std::string as_utf8(std::string text) {
  const auto leading_ones = [&](std::size_t at) { return std::countl_one(static_cast<unsigned char>(text[at])); };
  for (std::size_t first = 0, end = 1; first < text.size(); first = end++) {
    const auto length = static_cast<std::size_t>(leading_ones(first));
    while (end < first + length && leading_ones(end) == 1) ++end;
    if (length == 1 || length > 4 || end < first + length) text.replace(first, end - first, end - first, '?');
  }
  return text;
}

/// A gnuplot string that shows the text as it is. Octal escapes hide quotes, backticks and macros from its parser.
inline std::string plot_text(const std::string& text) {
  std::string quoted = "\"";
  char before = ' ';
  for (const char c : as_utf8(on_one_line(text))) {
    if (c == '#' && before == '&') quoted += "\u2060";  // The SVG terminal would pass on "&#" as markup.
    if (std::string_view("\"'`\\@#;$").find(c) == std::string_view::npos) {
      quoted += c;
    } else {
      quoted += concat("\\0", c / 64, c / 8 % 8, c % 8);
    }
    before = c;
  }
  return quoted + '"';
}

/// The least of ... 0.5, 1, 2, 5, 10, 20 ... that is at least `value` and `least`, which must be a power of 10.
inline double round_step(double value, double least = 1) {
  for (double power = least; std::isfinite(power); power *= 10) {
    for (const double digit : {1, 2, 5}) {
      if (digit * power >= value) return digit * power;
    }
  }
  return least;
}

struct Tic {
  std::string label;
  double position;
};

/// Builds a script line by line.
class PlotScript {
 public:
  PlotScript() {
    line("set encoding utf8");
    line("set termoption noenhanced");
    line("set border 3 linecolor rgb '#555555'");
    line("set tics nomirror out scale 0.5 textcolor rgb '#333333'");
    line("set style fill solid noborder");
    line("unset key");
  }

  /// Users' text must come through plot_text.
  template <class... Parts>
  void line(const Parts&... parts) {
    text_ += concat(parts..., '\n');
  }

  /// Starts a block of data, and returns its name.
  std::string begin_data() {
    std::string name = concat("$data", ++blocks_);
    line(name, " << END");
    return name;
  }

  void row(std::initializer_list<double> values, int digits = 7) {
    for (const double value : values) text_ += number_text(value, digits) + ' ';
    text_.back() = '\n';
  }

  void end_data() { line("END"); }

  /// Not for users' text, which gnuplot would take as a printf format and cut short.
  void tics(const char* axis, const std::vector<Tic>& tics) {
    std::vector<std::string> entries;
    entries.reserve(tics.size());
    for (const Tic& tic : tics) entries.push_back(concat(plot_text(tic.label), ' ', tic.position));
    line("set ", axis, "tics (", join(entries), ')');
  }

  /// Names rows 0, 1, 2 and so on from the top, with room for at least `least_rows`. Returns about how many
  /// points wide the names are.
  int row_names(const std::vector<std::string>& names, double least_rows = 1) {
    std::vector<Tic> rows;
    std::size_t longest = 0;
    for (const std::string& name : names) {
      line("set label ", plot_text(name), " at graph 0, first ", rows.size(), " right offset -1.2,0");
      rows.push_back({"", static_cast<double>(rows.size())});
      longest = std::max(longest, text_width(name));
    }
    tics("y", rows);
    line("set lmargin ", longest + 4);
    const auto count = static_cast<double>(names.size());
    const double margin = 0.6 + std::max(0.0, least_rows - count) / 2;
    line("set yrange [", count - 1 + margin, ':', -margin, ']');
    return 8 * static_cast<int>(std::min<std::size_t>(longest, 500));
  }

  /// gnuplot's canvases end at 32,767 pixels.
  Plot finish(int width, int height) { return {text_, std::min(width, 12'000), std::min(height, 12'000)}; }

 private:
  std::string text_;
  int blocks_ = 0;
};

}  // namespace detail
}  // namespace ergm
