#pragma once

// All but formulas, pictures, saved fits and other libraries' graphs, which have their own headers.
// A file that only simulates compiles sooner with <ergm/sampling/simulate.hpp> and the headers of its terms.

#include <ergm/analysis/comparison.hpp>
#include <ergm/analysis/comparison_table.hpp>
#include <ergm/analysis/diagnostics.hpp>
#include <ergm/analysis/fit.hpp>
#include <ergm/analysis/fit_table.hpp>
#include <ergm/analysis/goodness_of_fit.hpp>
#include <ergm/analysis/moments.hpp>
#include <ergm/analysis/prediction.hpp>
#include <ergm/estimation/exact.hpp>
#include <ergm/estimation/mcmc_mle.hpp>
#include <ergm/estimation/mple.hpp>
#include <ergm/estimation/mple_design.hpp>
#include <ergm/estimation/robbins_monro.hpp>

#include <ergm/interop/pairs.hpp>
#include <ergm/io/edge_list.hpp>
#include <ergm/io/table_formats.hpp>
#include <ergm/io/write.hpp>
#include <ergm/sampling/simulate.hpp>
#include <ergm/terms.hpp>
