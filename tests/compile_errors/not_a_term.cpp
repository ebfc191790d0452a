// Expected: a term needs .declare

#include <ergm/model/model.hpp>

struct Nameless {
  static double change(const ergm::Graph& /*graph*/, ergm::Node /*tail*/, ergm::Node /*head*/) { return 1; }
};

int main() { const ergm::Model model{Nameless{}}; }
