#include "output.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <type_traits>

#include <ergm/analysis/fit_table.hpp>
#include <ergm/io/fit_json.hpp>
#include <ergm/io/table_formats.hpp>

#include "terminal.hpp"

namespace cli {
namespace {

using ergm::Table;
using ergm::detail::fail;
using ergm::detail::Json;
using ergm::detail::json_of;
using ergm::detail::TableFormat;

Json optional_json(std::optional<double> value) { return value ? json_of(*value) : Json(); }

Json table_json(const Table& table) {
  Json columns = Json::object();
  for (const ergm::Column& column : table.columns) {
    Json& values = columns[column.key] = Json::array();
    const bool numeric = ergm::detail::is_numeric(column);
    for (const ergm::Cell& cell : column.cells) {
      values.push_back(numeric || cell.text.empty() ? optional_json(cell.number) : Json(cell.text));
    }
  }
  return columns;
}

std::string answer_json(const Answer& answer, bool with_tables) {
  Json json = Json::object();
  if (answer.fit != nullptr) {
    json = json_of(*answer.fit);
    json["aic"] = optional_json(ergm::aic(*answer.fit));
    json["bic"] = optional_json(ergm::bic(*answer.fit));
  }
  const auto convert = []<class T>(const T& value) -> Json {
    if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      return value;
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
      return optional_json(value);
    } else {
      return json_of(value);
    }
  };
  for (const auto& entry : answer.values) json[entry.first] = std::visit(convert, entry.second);
  for (const Table& table : answer.tables) {
    if (with_tables) json["tables"][table.key] = table_json(table);
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// A CSV file holds one table, so several with like columns go end to end, with their keys in front.
Table stacked(const std::vector<Table>& tables) {
  if (tables.size() == 1) return tables[0];
  Table all{.columns = {{"table", "Table"}}};
  for (const ergm::Column& column : tables[0].columns) all.columns.push_back({column.key, column.heading});
  for (const Table& table : tables) {
    for (std::size_t row = 0; row < table.row_count(); ++row) {
      std::vector<ergm::Cell> cells{{table.key}};
      for (const ergm::Column& column : table.columns) cells.push_back(column.cells[row]);
      all.add_row(cells);
    }
  }
  return all;
}

std::string tables_text(const std::vector<Table>& tables, TableFormat format) {
  if (format == TableFormat::csv) return ergm::to_csv(stacked(tables));
  std::vector<std::string> texts;
  texts.reserve(tables.size());
  for (const Table& table : tables) texts.push_back(ergm::detail::format_table(table, format));
  return ergm::detail::join(texts, "\n");
}

TableFormat format_named(const std::string& name) {
  if (name == "csv") return TableFormat::csv;
  if (name == "markdown") return TableFormat::markdown;
  return name == "latex" ? TableFormat::latex : TableFormat::text;
}

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  fail("cannot write to standard output: ", std::strerror(errno));
}

/// What CSV has no place for goes to standard error.
void print_remarks(const Answer& answer) {
  const bool failed = answer.fit != nullptr && !answer.fit->converged();
  for (const Table& table : answer.tables) {
    Table remarks{.title = failed || table.row_count() == 0 ? table.title : "", .notes = table.notes};
    std::erase(remarks.notes, ergm::detail::stars_legend);
    std::fputs(ergm::to_text(remarks).c_str(), stderr);
  }
}

}  // namespace

void save(const std::string& path, const std::string& bytes) {
  const Work uninterrupted;
  ergm::detail::write_file(path, bytes);
}

void deliver(const Request& request, const Answer& answer) {
  const bool to_file = !request.output.empty();
  const TableFormat format =
      request.format.empty() ? ergm::detail::table_format_of(request.output) : format_named(request.format);
  if (request.json) {
    print(answer_json(answer, answer.fit == nullptr));
  } else {
    print(tables_text(answer.tables, to_file ? TableFormat::text : format));
    if (!to_file && format == TableFormat::csv) print_remarks(answer);
  }
  const bool cancelled = answer.fit != nullptr && answer.fit->status == ergm::Status::cancelled;
  if (to_file && !cancelled) save(request.output, tables_text(answer.tables, format));
}

void check_output_path(const Request& request, const std::string& path) {
  namespace fs = std::filesystem;
  if (path.empty()) return;
  std::error_code ignored;
  for (const std::string& input : request.input_files) {
    if (fs::is_regular_file(path, ignored) && fs::equivalent(path, input, ignored)) {
      fail("cannot write ", path, ": it is an input of this command");
    }
  }
  if (fs::is_directory(path, ignored)) fail("cannot write ", path, ": it is a folder");
  const fs::path needed = fs::exists(path, ignored) ? fs::path(path) : fs::absolute(path, ignored).parent_path();
  if (access(needed.c_str(), W_OK) != 0) fail("cannot write ", path, ": ", std::strerror(errno));
}

void check_outputs(const Request& request) {
  std::vector<std::filesystem::path> taken;
  for (const std::string& path : {request.output, request.save, request.plot}) {
    if (path.empty()) continue;
    check_output_path(request, path);
    std::error_code ignored;
    taken.push_back(std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored));
    if (std::count(taken.begin(), taken.end(), taken.back()) > 1) fail("cannot write two outputs to ", path);
  }
}

ergm::SavedFit read_saved_fit(const std::string& path) { return ergm::read_fit(path); }

void write_saved_fit(const std::string& path, const ergm::SavedFit& saved) { save(path, ergm::to_json(saved)); }

}  // namespace cli
