#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include <ergm/estimation/approximations.hpp>
#include <ergm/numeric/autocorrelation.hpp>

namespace ergm::detail {

/// For each column, the Monte Carlo variance of its sum. The rows are `chains` chains, end to end.
inline Vector variances_of_sums(const Matrix& series, std::size_t chains) {
  Vector variances(series.cols());
  for (Index k = 0; k < series.cols(); ++k) {
    const double* const values = column_of(series, k);
    variances[k] =
        inner_product(values, values, series.rows()) * autocorrelation_time({values, as_size(series.rows())}, chains);
  }
  return variances;
}

/// A sample of statistics and the data that it should match, in coordinates where the sample has mean 0 and
/// covariance I. Nothing computed from it depends on the scale or the shift of a covariate.
struct Cloud {
  /// `data_draws` is the observed statistics as one row, or else draws given the observed dyads. Only the statistics
  /// in `free` are used.
  Cloud(const Matrix& draws, const Matrix& data_draws, const std::vector<Index>& free, std::size_t chains)
      : mean(column_means(draws)), data_mean(column_means(data_draws)), gap(plus(data_mean, -1, mean)) {
    const Matrix chosen = select_columns(identity(mean.size()), free);
    const Matrix deviations = select_columns(centred(draws, mean), free);
    const Conditioned shape = condition(transposed_times(chosen, mean), [&](const Matrix& shear) {
      return gram(times(deviations, shear), 1 / static_cast<double>(draws.rows()));
    });
    const Matrix whitening = times(shape.shear, shape.factor.whitening());
    axes = times(chosen, whitening);
    points = times(deviations, whitening);
    data = times(centred(data_draws, mean), axes);
    target = transposed_times(axes, gap);
    distance = length(target);
    sampled_axes = axes;
    sampled_target = target;
    noise = scaled(std::pow(static_cast<double>(draws.rows()), -2), variances_of_sums(points, chains));
    well_conditioned = shape.shear == identity(shape.shear.rows());
    bend = zeros(target.size(), target.size());
    spreads = times(chosen, root_diagonal(gram(deviations, 1 / static_cast<double>(draws.rows()))));
    for (const Vector& relation : shape.relations) relations.push_back(times(chosen, relation));
  }

  /// Corrects the mean and the covariance by control variates (Dellaportas and Kontoyiannis 2012). With the score U and
  /// its H from `ScoreReader`, Y = H^-1 U has mean 0 and covariance I with the statistics. So its regression on them
  /// has the inverse of their covariance as its slope, and crosses 0 at their mean. The errors of both come from the
  /// residuals alone, which lack the slow swings of the chain that dominate the errors of plain moments.
  void sharpen(const Matrix& scores, const Matrix& score_information, std::size_t chains) {
    const Orthogonalised factor(times(transposed(axes), times(score_information, axes)), 1e-6);
    if (!well_conditioned || !factor.full_rank()) return;
    const auto count = static_cast<double>(points.rows());
    const Matrix estimates = times(scores, times(axes, gram(transposed(factor.whitening()))));
    const Matrix slope = scaled(1 / count, transposed_times(points, estimates));
    Vector shift = column_means(estimates);
    const Matrix residuals = plus(centred(estimates, shift), -1, times(points, slope));
    // Where the residuals are the noisier, the plain moments get the more weight.
    const Vector residual_noise = scaled(1 / (count * count), variances_of_sums(residuals, chains));
    const Index size = target.size();
    Matrix trust = zeros(size, size);
    for (Index k = 0; k < size; ++k) trust(k, k) = noise[k] / (noise[k] + residual_noise[k]);
    Matrix inverse = identity(size);
    for (Index j = 0; j < size; ++j) {
      for (Index k = 0; k < size; ++k) {
        inverse(j, k) += std::sqrt(trust(j, j) * trust(k, k)) * ((slope(j, k) + slope(k, j)) / 2 - (j == k ? 1 : 0));
      }
    }
    const auto exceeds = [](const Matrix& a, double scale, const Matrix& b) {
      return Orthogonalised(plus(a, -scale, b)).full_rank();
    };
    if (!exceeds(inverse, 0.3, identity(size)) || !exceeds(identity(size), 0.3, inverse)) return;

    // New coordinates in which the corrected moments are 0 and I. The points stay, to give the distribution's shape.
    const Matrix whitening = Orthogonalised(inverse).whitening();
    const Matrix root = times(inverse, whitening);
    shift = transposed_times(whitening, times(trust, shift));
    axes = times(axes, root);
    data = centred(times(data, root), scaled(-1, shift));
    target = column_means(data);
    distance = length(target);
    controls = times(plus(residuals, 1, points), trust);
    for (Index k = 0; k < size; ++k) noise[k] *= 1 - trust(k, k);
  }

  /// The lognormal estimate of the information: I, less `share` of what missing dyads and decays take away.
  [[nodiscard]] Matrix information(double share = 1) const {
    const Matrix whole = plus(identity(target.size()), -share, bend);
    return data.rows() > 1 ? plus(whole, -share, covariance_of(data)) : whole;
  }

  /// The same, with as much of that share as leaves a fifth of the information in every direction. Far from the MLE
  /// the data can vary more than the sample does.
  [[nodiscard]] Matrix safe_information() const {
    double share = 1;
    while (!Orthogonalised(information(share / 0.8)).full_rank()) share *= 0.8;
    return information(share);
  }

  // Of all statistics:
  Vector mean;
  Vector data_mean;
  Vector gap;
  Vector spreads;                 ///< Standard deviations; 0 if not free.
  std::vector<Vector> relations;  ///< Combinations that never varied in the sample. They get no axis.
  /// One column a coordinate. It also turns a step in these coordinates into one in the statistics' coefficients.
  Matrix axes;

  // In the new coordinates:
  Matrix points;
  Matrix data;
  Matrix bend;  ///< What the decays add to the Hessian of the log-likelihood.
  Vector target;
  double distance = 0;
  Vector noise;     ///< The Monte Carlo variance of the mean.
  Matrix controls;  ///< If sharpened: what that took out of each point's effect on the mean.

  // Before any sharpening, so where the data really lie among the points:
  Matrix sampled_axes;
  Vector sampled_target;
  bool well_conditioned = false;
};

/// The estimate that one cloud implies, in the statistics' coefficients.
struct Correction {
  Correction(const Cloud& cloud, bool reweight, std::size_t chains) {
    Matrix information = cloud.information();
    Orthogonalised factor(information);
    exists = factor.full_rank();
    if (!exists) return;
    Vector move = factor.solve(cloud.target);
    if (reweight) {
      const Maximum maximum = maximise_by_reweighting(cloud.points, cloud.data, cloud.bend, scaled(0.8, move));
      exists = maximum.exists;
      if (!exists) return;
      move = maximum.point;
      information = maximum.there.information;
      factor = Orthogonalised(information);
    }
    // Standard errors come from the expected information, to which the decays add nothing.
    const Orthogonalised expected(plus(information, 1, cloud.bend));
    exists = expected.full_rank();
    if (!exists) return;
    size = length(move);
    step = times(cloud.axes, move);
    covariance_root = times(cloud.axes, expected.whitening());
    standard_errors = root_diagonal(gram(transposed(covariance_root)));
    // An error in either weighted mean moves the estimate by the inverse information times that error.
    const Matrix influence = times(factor.whitening(), transposed(times(cloud.axes, factor.whitening())));
    const auto effects = [&](const Matrix& sample) {
      const Reweighted weighted(sample, move);
      return scale_rows(centred(sample, weighted.mean), weighted.weights);
    };
    Matrix own = effects(cloud.points);
    if (cloud.controls.size() > 0) {
      Vector leverage = times(cloud.points, move);
      for (double& one : as_span(leverage)) one = (1 + one) / static_cast<double>(leverage.size());
      own = plus(own, -1, scale_rows(cloud.controls, leverage));
      own = centred(own, column_means(own));
    }
    own = times(own, influence);
    sample_variances = variances_of_sums(own, chains);
    // A coefficient's variance is estimated as a sum of products of a point and its effect, along that coefficient.
    Matrix products = times(cloud.points, influence);
    for (Index k = 0; k < products.size(); ++k) products.data()[k] *= own.data()[k];
    Vector of_variances = variances_of_sums(centred(products, column_means(products)), chains);
    for (Index k = 0; k < step.size(); ++k) of_variances[k] /= 4 * standard_errors[k] * standard_errors[k];
    error_variance = worst(of_variances);
    data_variances =
        cloud.data.rows() > 1 ? variances_of_sums(times(effects(cloud.data), influence), chains) : zeros(step.size());
  }

  /// The largest of these variances, each in units of its coefficient's squared standard error.
  [[nodiscard]] double worst(const Vector& variances) const {
    double largest = 0;
    for (Index k = 0; k < step.size(); ++k) {
      if (standard_errors[k] > 0) largest = std::max(largest, variances[k] / (standard_errors[k] * standard_errors[k]));
    }
    return largest;
  }

  [[nodiscard]] Vector mc_variances() const { return plus(sample_variances, 1, data_variances); }

  bool exists = false;
  double size = 0;  ///< In standard deviations.
  Vector step;
  Matrix covariance_root;
  Vector standard_errors;
  double error_variance = 0;  ///< The largest relative Monte Carlo variance of a standard error.
  Vector sample_variances;    ///< The Monte Carlo variance of the step that is due to the sample,
  Vector data_variances;      ///< and that due to the draws of the missing dyads.
};

}  // namespace ergm::detail
