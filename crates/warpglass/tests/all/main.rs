//! The tests of the library and the command, in one binary so that they are linked once.

mod amdgcn;
mod c;
mod c_generator;
mod cases;
mod command;
mod damaged;
mod damaged_c;
mod dialects;
mod explore;
mod formats;
mod generated;
mod generator;
mod host;
mod judges;
mod kernels;
mod llc;
mod lowering;
mod maths;
mod offloading;
mod passes;
mod prepare;
mod reading;
mod simulator;
mod support;
mod targets;
mod vulkan;
