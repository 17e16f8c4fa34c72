//! Splitting grids of weights.

mod directions;
mod general;
mod heavy_tails;
mod light;
mod oracle;
mod parts;
mod samples;
