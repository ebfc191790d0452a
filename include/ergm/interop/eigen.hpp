#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <ergm/core/matrix.hpp>
#include <ergm/graph/network.hpp>
#include <ergm/interop/import.hpp>
#include <ergm/io/dyad_files.hpp>

// Adjacency matrices, dense or sparse. NaN is a missing dyad. A bipartite network's rows are its first mode and its
// columns the second.
namespace ergm {

namespace detail {

template <class Derived>
void list_matrix_nodes(Import& taken, const Eigen::EigenBase<Derived>& matrix) {
  const std::size_t rows = as_size(matrix.rows());
  const std::size_t columns = as_size(matrix.cols());
  const bool two_mode = taken.draft.two_mode;
  if (!two_mode && rows != columns)
    fail("the matrix has ", rows, " rows and ", columns, " columns, so it is not square");
  taken.list_nodes(two_mode ? rows + columns : rows, rows);
  taken.draft.both_ways = !two_mode;
}

template <class Derived>
void add_matrix_entries(Draft& draft, const Eigen::EigenBase<Derived>& matrix) {
  const auto add = [&](Index row, Index column, double value) {
    const Index head = draft.two_mode ? matrix.rows() + column : column;
    if (value != 0 || draft.zero_is_tie()) draft.add({static_cast<Node>(row), static_cast<Node>(head)}, value);
  };
  const auto& entries = matrix.derived().eval();
  if constexpr (std::is_base_of_v<Eigen::SparseMatrixBase<Derived>, Derived>) {
    using Iterator = typename std::remove_cvref_t<decltype(entries)>::InnerIterator;
    for (Index outer = 0; outer < entries.outerSize(); ++outer) {
      for (Iterator entry(entries, outer); entry; ++entry)
        add(entry.row(), entry.col(), static_cast<double>(entry.value()));
    }
  } else {
    for (Index column = 0; column < entries.cols(); ++column) {
      for (Index row = 0; row < entries.rows(); ++row) add(row, column, static_cast<double>(entries(row, column)));
    }
  }
}

/// Calls set(row, column, value) for each entry of the adjacency matrix but the zeros.
template <class Set>
void for_each_entry(const AnyNetwork& network, Set set) {
  const Shape& shape = network.shape();
  const auto enter = [&](Dyad dyad, double value) {
    set(dyad.tail, dyad.head - shape.first_mode, value);
    if (shape.kind == Kind::undirected) set(dyad.head, dyad.tail, value);
  };
  for (const Dyad tie : network.graph().ties()) enter(tie, 1);
  for (const Dyad dyad : network.missing()) enter(dyad, unobserved);
}

inline Index matrix_rows(const Shape& shape) { return shape.bipartite() ? shape.first_mode : shape.nodes; }

}  // namespace detail

template <class KindTag, class Derived>
Network<KindTag> from_matrix(const Eigen::EigenBase<Derived>& matrix, const ImportOptions& options = {}) {
  detail::Import taken("the matrix", KindTag::kind, options);
  detail::list_matrix_nodes(taken, matrix);
  detail::add_matrix_entries(taken.draft, matrix);
  return Network<KindTag>(taken.finish());
}

/// Gives the network a dyad covariate. `labels` are those of the matrix's rows and then, if it is bipartite, of its
/// columns; they must be the network's, in any order.
template <class Derived>
void set_dyad_covariate(AnyNetwork& network, const std::string& name, const Eigen::EigenBase<Derived>& matrix,
                        const std::vector<std::string>& labels) {
  if (labels.empty())
    detail::fail("the dyad covariate \"", name, "\" needs labels, by which it is matched with the network");
  const ImportOptions options{.labels = labels};
  detail::Import taken("the covariate's matrix", network.shape().kind, options);
  detail::Draft& draft = taken.draft;
  draft.use = detail::Draft::Use::covariate;
  detail::list_matrix_nodes(taken, matrix);
  detail::add_matrix_entries(draft, matrix);
  detail::match_labels(draft, network.shape(), detail::index_labels(network, draft.source));
  network.set_dyad_covariate(name, detail::covariate_entries(network, draft));
}

inline Matrix to_matrix(const AnyNetwork& network) {
  const Shape& shape = network.shape();
  Matrix matrix = Matrix::Zero(detail::matrix_rows(shape), shape.nodes - shape.first_mode);
  detail::for_each_entry(network, [&matrix](Index row, Index column, double value) { matrix(row, column) = value; });
  return matrix;
}

inline Eigen::SparseMatrix<double> to_sparse_matrix(const AnyNetwork& network) {
  const Shape& shape = network.shape();
  std::vector<Eigen::Triplet<double>> entries;
  detail::for_each_entry(network, [&entries](Node row, Node column, double value) {
    entries.emplace_back(static_cast<int>(row), static_cast<int>(column), value);
  });
  Eigen::SparseMatrix<double> matrix(detail::matrix_rows(shape), shape.nodes - shape.first_mode);
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

}  // namespace ergm
