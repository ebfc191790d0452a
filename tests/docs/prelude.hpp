#pragma once

// What every page of the manual may take for granted.

#include <iostream>

#include <ergm/ergm.hpp>

using namespace ergm::terms;

extern const ergm::Network<ergm::Undirected> network;
extern const ergm::Model<Edges, Triangle> model;
extern const ergm::Fit fit;
