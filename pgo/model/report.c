/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/report.h"

SCHEMA(MACHINE_SCHEMA, Machine, MEMBER(cpu), MEMBER(cores),
       NESTED(core_types, NAMED_TEXT_SCHEMA, BY_NAME), MEMBER(system), NESTED(steal, REAL_SCHEMA),
       NESTED(others_busy, REAL_SCHEMA), MEMBER(governor, OPTIONAL), NESTED(boost, FLAG_SCHEMA));
SCHEMA(PROJECT_SCHEMA, ProjectFacts, MEMBER(name), MEMBER(source), MEMBER(options), MEMBER(only),
       MEMBER(flags), NESTED(meson_options, NAMED_TEXT_SCHEMA, BY_NAME));
SCHEMA(COMPILER_SCHEMA, CompilerFacts, MEMBER(name), MEMBER(family), MEMBER(version),
       MEMBER(banner), MEMBER(target), MEMBER(flags), MEMBER(options));
SCHEMA(WORKLOAD_SCHEMA, WorkloadFacts, MEMBER(name), MEMBER(twin_of, OPTIONAL),
       MEMBER(description, NULLABLE), MEMBER(sizes, NULLABLE), MEMBER(weight), MEMBER(trained),
       MEMBER(measured), MEMBER(unit, NULLABLE), MEMBER(better), MEMBER(cores));
SCHEMA(TRAINING_SCHEMA, Training, MEMBER(compiler), MEMBER(copy, NULLABLE), MEMBER(workload),
       MEMBER(weight), MEMBER(seconds), MEMBER(cpu_seconds), MEMBER(packets), MEMBER(counts),
       MEMBER(hottest), MEMBER(copies), MEMBER(functions), MEMBER(contents),
       MEMBER(multiplier, OPTIONAL));
SCHEMA(PROOF_SCHEMA, Proof, MEMBER(matched), MEMBER(functions), MEMBER(stale_functions),
       MEMBER(stale), MEMBER(instrumented));
SCHEMA(GUARDS_SCHEMA, Guards, MEMBER(planned), MEMBER(found), MEMBER(missing));
SCHEMA(VARIANT_SCHEMA, VariantFacts, MEMBER(id), MEMBER(compiler), MEMBER(family),
       MEMBER(copy, NULLABLE), MEMBER(profile, NULLABLE), MEMBER(build_dir),
       MEMBER(baseline, NULLABLE), MEMBER(dropped, NULLABLE), MEMBER(tag, OPTIONAL), MEMBER(flags),
       MEMBER(programs), MEMBER(redirected), NESTED(proof, PROOF_SCHEMA, NULLABLE),
       NESTED(guards, GUARDS_SCHEMA));
SCHEMA(RESULT_SCHEMA, Result, MEMBER(workload), MEMBER(variant), MEMBER(baseline), MEMBER(value),
       MEMBER(unit), MEMBER(launches), MEMBER(note, OPTIONAL), MEMBER(baseline_value),
       MEMBER(estimate), MEMBER(scope, OPTIONAL));
SCHEMA(COMPARISON_SCHEMA, Comparison, MEMBER(workload), MEMBER(variant), MEMBER(against, OPTIONAL),
       MEMBER(effect, OPTIONAL), MEMBER(estimate));
SCHEMA(PEER_RESULT_SCHEMA, PeerResult, MEMBER(workload), MEMBER(variant), MEMBER(value),
       MEMBER(unit), MEMBER(launches), MEMBER(peer), MEMBER(note), MEMBER(peer_value),
       MEMBER(estimate));
SCHEMA(REJECTION_SCHEMA, Rejection, MEMBER(scope), MEMBER(workload, OPTIONAL), MEMBER(variant),
       MEMBER(reason));
SCHEMA(DELIVERED_SCHEMA, Delivered, MEMBER(variant), NESTED(workloads, NAMED_TEXT_SCHEMA, BY_NAME),
       MEMBER(programs), NESTED(folders, NAMED_TEXT_SCHEMA, BY_NAME), MEMBER(gain),
       NESTED(rejected, REJECTION_SCHEMA, OPTIONAL), MEMBER(from_bundle, OPTIONAL),
       MEMBER(digest, OPTIONAL));
SCHEMA(REPORT_SCHEMA, Report, MEMBER(format), MEMBER(method, OPTIONAL), MEMBER(answer),
       MEMBER(pktpgo), MEMBER(date), MEMBER(command), NESTED(machine, MACHINE_SCHEMA),
       NESTED(variants, VARIANT_SCHEMA), NESTED(results, RESULT_SCHEMA),
       NESTED(controls, COMPARISON_SCHEMA), NESTED(training, TRAINING_SCHEMA),
       NESTED(comparisons, COMPARISON_SCHEMA, OPTIONAL), NESTED(winners, RESULT_SCHEMA, OPTIONAL),
       NESTED(peers, PEER_RESULT_SCHEMA, OPTIONAL), NESTED(delivered, DELIVERED_SCHEMA),
       NESTED(studies, STUDY_SCHEMA, OPTIONAL), NESTED(tune, TUNING_SCHEMA),
       NESTED(sites, SITE_SCHEMA, IF_SET), NESTED(perf, PERF_SCHEMA, IF_SET),
       MEMBER(perf_notes, IF_SET), NESTED(code, CODE_SIZE_SCHEMA, IF_SET),
       NESTED(project, PROJECT_SCHEMA), MEMBER(dpdk, NULLABLE), NESTED(compilers, COMPILER_SCHEMA),
       NESTED(workloads, WORKLOAD_SCHEMA), MEMBER(profiles), MEMBER(warnings));

Report *report_new(void)
{
    g_autoptr(json_t) blank = json_pack("{si}", "format", REPORT_FORMAT);
    return schema_read(&REPORT_SCHEMA, blank);
}
