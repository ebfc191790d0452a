// libFuzzer target for the readers of delimited text and DL. Any input must give a sound network or an InputError.
//
// The first two bytes choose the options. The rest is a network's file and then, after a byte 1, a second file.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include <ergm/io/dl.hpp>
#include <ergm/io/edge_list.hpp>

namespace {

/// The path of a file in memory that holds the text.
std::string as_file(std::string_view text) {
  static const int file = memfd_create("second", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) < 0) std::abort();
  return "/proc/self/fd/" + std::to_string(file);
}

ergm::ReadOptions options_for(unsigned bits, std::string_view second_file) {
  const auto take = [&bits](unsigned choices) {
    const unsigned choice = bits % choices;
    bits /= choices;
    return choice;
  };
  ergm::TextFormat format;
  if (const unsigned header = take(3); header > 0) format.header = header == 1;
  if (const unsigned comments = take(3); comments > 0) format.comments = comments == 1;
  format.layout = static_cast<ergm::Layout>(take(3));
  format.blanks = static_cast<ergm::Blanks>(take(3));
  if (take(2) == 1) format.columns = {"2", "1"};
  if (take(2) == 1) format.weight = "3";
  ergm::ReadOptions options{.format = format, .nodes_format = format, .missing_format = format};
  options.symmetrize = options.separate_ids = take(2) == 1;
  if (take(2) == 1) options.min_weight = 0;
  const unsigned role = take(3);
  if (second_file.empty()) return options;
  if (role == 0) options.nodes = as_file(second_file);
  if (role == 1) options.missing = as_file(second_file);
  if (role == 2) options.dyad_covariates = {{"x", as_file(second_file), format}};
  return options;
}

void check(const ergm::AnyNetwork& network) {
  for (const ergm::Dyad tie : network.graph().ties()) {
    if (!network.shape().has_dyad(tie.tail, tie.head) || !network.graph().has_tie(tie.tail, tie.head)) std::abort();
  }
  for (ergm::Node node = 0; node < network.node_count(); ++node) {
    if (network.label(node).empty()) std::abort();
  }
}

/// A DL file may claim millions of nodes in a few bytes, which is slow and no fault.
bool claims_many_nodes(std::string_view text) {
  for (std::size_t start = 0; start < text.size(); ++start) {
    const std::size_t end = text.find_first_not_of("0123456789.eE+", start);
    const double number = ergm::detail::parse_number(text.substr(start, end - start)).value_or(0);
    if (number > 1000 && number <= ergm::limits::nodes) return true;
  }
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view input(reinterpret_cast<const char*>(data), size);
  if (size < 2 || input.find('\0', 2) < size) return 0;  // read_file() refuses a NUL.
  const unsigned bits = 256U * data[0] + data[1];
  input.remove_prefix(2);
  const std::string_view text = ergm::detail::take_until(input, '\1');
  const ergm::ReadOptions options = options_for(bits / 4, input);
  std::optional<ergm::Kind> kind;
  if (bits % 4 < 3) kind = static_cast<ergm::Kind>(1U << bits % 4);
  try {
    ergm::detail::Reading reading("input", kind, options);
    if (ergm::detail::detect_format("input", text) == ergm::detail::FileFormat::dl) {
      if (claims_many_nodes(text)) return 0;
      ergm::detail::DlReader(reading.draft, text).read();
    } else {
      reading.read_delimited(std::string(text));
    }
    check(reading.finish());
  } catch (const ergm::InputError&) {
    return 0;
  }
  return 0;
}
