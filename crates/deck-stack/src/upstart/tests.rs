//! Tests of the parts of the upstart solver.
