/* SPDX-License-Identifier: BSD-3-Clause */
#include "cli/options.h"

enum { TAKES_COMMANDS = TAKES_TRAIN | TAKES_BENCH };

const Option OPTIONS[] = {
    {"out", "DIR", TAKES_OUT, TO_OWN, REPLACES, NULL, "The output folder (default: out)"},
    {"json", NULL, TAKES_JSON, TO_OWN, REPLACES, NULL, "Print JSON"},
    {"cc", "LIST", TAKES_CC, TO_PROJECT, ADDS_TO_LIST, NULL, "Compilers, such as gcc,clang-19; or all"},
    {"copy", "LIST", TAKES_BUILD, TO_PROJECT, ADDS_TO_LIST, NULL, "Copy modes: rte, cc, pktcpy, dispatch"},
    {"workload", "NAME|FILE", TAKES_COMMANDS, TO_CHOSEN, ADDS_ENTRY, NULL, "A workload, a capture or a histogram; may be repeated"},
    {"quick", NULL, TAKES_BUILD, TO_PROJECT, REPLACES, NULL, "Fewer variants and shorter measuring"},

    {"train", "COMMAND", TAKES_TRAIN, TO_TRAINING, ADDS_ENTRY, NULL, "Train with this; {build} is the build folder; may be repeated"},
    {"weight", "NUMBER", TAKES_TRAIN, TO_WEIGHTS, REPLACES, NULL, "The weight of the --train before it"},
    {"train-for", "SECONDS", TAKES_TRAIN, TO_WORKLOADS, REPLACES, NULL, "Stop a program that never exits after this long"},
    {"warm-up", "SECONDS", TAKES_TRAIN, TO_WORKLOADS, REPLACES, NULL, "Leave this much out of the profile first"},
    {"retrain", NULL, TAKES_TRAIN, TO_OWN, REPLACES, NULL, "Train even if the profiles are up to date"},
    {"ready", "COMMAND", TAKES_COMMANDS, TO_WORKLOADS, REPLACES, NULL, "Succeeds once the program is ready"},
    {"ready-output", "REGEX", TAKES_COMMANDS, TO_WORKLOADS, REPLACES, NULL, "What the program prints once it is ready"},
    {"companion", "COMMAND", TAKES_COMMANDS, TO_WORKLOADS, ADDS_ENTRY, NULL, "Start this before the program, and stop it after"},
    {"client", "COMMAND", TAKES_COMMANDS, TO_WORKLOADS, ADDS_ENTRY, NULL, "Start this once the program is ready; its end ends the run"},
    {"cpus", "LIST", TAKES_COMMANDS, TO_WORKLOADS, REPLACES, NULL, "Pin the program to these CPUs"},
    {"timeout", "SECONDS", TAKES_COMMANDS, TO_WORKLOADS, REPLACES, NULL, "The time limit of one command (default: 600)"},

    {"bench", "COMMAND", TAKES_BENCH, TO_BENCHMARK, REPLACES, NULL, "Measure with this"},
    {"metric", "REGEX", TAKES_BENCH, TO_BENCHMARK, REPLACES, NULL, "Finds the figure in its output, as its one group"},
    {"unit", "TEXT", TAKES_BENCH, TO_BENCHMARK, REPLACES, NULL, "The figure's unit"},
    {"lower-is-better", NULL, TAKES_BENCH, TO_BENCHMARK, REPLACES, "better=lower", "The figure is a time or a cost"},
    {"measure-for", "SECONDS", TAKES_BENCH, TO_PROJECT, REPLACES, NULL, "The time to spend on measuring"},
    {"keep-layout", NULL, TAKES_BENCH, TO_PROJECT, REPLACES, "vary-layout=no", "Do not link again for each launch"},
    {"fail-if-slower", NULL, TAKES_BENCH, TO_OWN, REPLACES, NULL, "Exit with 1 if a variant is significantly slower than its baseline"},

    {"check", "COMMAND", TAKES_BUILD, TO_PROJECT, REPLACES, NULL, "Every build must pass this"},
    {"target", "NAME", TAKES_BUILD, TO_PROJECT, ADDS_TO_LIST, "targets", "Build only this Meson target; may be repeated"},
    {"only", "PATH", TAKES_BUILD, TO_PROJECT, ADDS_WORD, NULL, "Profile and redirect only this part of the project; may be repeated"},
    {"native-file", "FILE", TAKES_BUILD, TO_PROJECT, ADDS_WORD, NULL, "A Meson native file"},
    {"cross-file", "FILE", TAKES_BUILD, TO_PROJECT, ADDS_WORD, NULL, "A Meson cross file; its exe_wrapper runs the programs"},
    {"drop-fortify", NULL, TAKES_BUILD, TO_PROJECT, REPLACES, NULL, "Turn _FORTIFY_SOURCE off, which hides copy sizes"},
    {"shrink-untrained", NULL, TAKES_BUILD, TO_PROJECT, REPLACES, NULL, "Optimise code that training never ran for size"},
    {"max-stale", "PERCENT", TAKES_BUILD, TO_PROJECT, REPLACES, NULL, "Fail if more of the profile is stale (default: 10)"},
    {"bundle", "FILE", TAKES_BUNDLE, TO_OWN, REPLACES, NULL, "The profile bundle (default: OUT/profiles/pktpgo.bundle)"},
    {0},
};
