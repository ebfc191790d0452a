#pragma once

// Every term, in the namespace ergm::terms. docs/terms.md defines them.

#include <ergm/model/model.hpp>
#include <ergm/terms/bipartite_match.hpp>
#include <ergm/terms/closed_ties.hpp>
#include <ergm/terms/cycle.hpp>
#include <ergm/terms/degree.hpp>
#include <ergm/terms/difference.hpp>
#include <ergm/terms/edges.hpp>
#include <ergm/terms/factor.hpp>
#include <ergm/terms/match.hpp>
#include <ergm/terms/mixing.hpp>
#include <ergm/terms/node_covariate.hpp>
#include <ergm/terms/reciprocity.hpp>
#include <ergm/terms/shared_partners.hpp>
#include <ergm/terms/stars.hpp>
#include <ergm/terms/three_trail.hpp>
#include <ergm/terms/triad_census.hpp>
#include <ergm/terms/triangle.hpp>
#include <ergm/terms/weighted_degree.hpp>
