//! The commands, run as their users run them. One binary, so that it is linked once.

mod authoring;
mod class;
mod common;
mod drivers;
mod exports;
mod failures;
mod games;
mod gradebook;
mod hand_ins;
mod layout;
mod lms;
mod machine;
mod own_words;
mod pages;
mod problem_sets;
mod references;
mod samples;
mod sandbox;
mod scripts;
mod semester;
mod solution;
mod stored;
mod toolchains;
mod verify;
