//! Splitting grids of weights.

mod general;
mod heavy_tails;
mod light;
mod oracle;
mod samples;
