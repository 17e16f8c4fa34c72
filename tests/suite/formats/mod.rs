//! The file readers: every form, every ambiguity and every refusal.

mod arrays;
mod compact;
mod damage;
mod drawings;
mod export;
mod geotiff;
mod hints;
mod images;
mod layouts;
mod legends;
mod maps;
mod no_data;
mod numbers;
mod rasters;
mod readings;
mod said;
mod same_grid;
mod structured;
mod tables;
mod tiled;
mod writers;
