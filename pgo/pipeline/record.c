/* SPDX-License-Identifier: BSD-3-Clause */
#include "pipeline/record.h"

#include "base/console.h"
#include "base/files.h"
#include "base/installation.h"
#include "build/meson.h"
#include "host/machine.h"
#include "report/report.h"

json_t *record_new(const Strings *command)
{
    g_autoptr(GDateTime) time = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ");
    json_t *words = strings_to_json(command);
    json_array_insert_new(words, 0, json_string("pktpgo"));
    return json_pack("{si s[] ss ss so so s[] s[] s[] s[]}", "format", REPORT_FORMAT, "answer",
                     "pktpgo", installation_version(), "date", date, "command", words, "machine",
                     machine_describe(), "variants", "results", "controls", "training");
}

static json_t *workload_to_json(const Workload *workload)
{
    g_autofree char *sizes = workload->traffic ? traffic_to_list(workload->traffic) : NULL;
    return json_pack("{ss ss* so ss? sf sb sb so ss si}", "name", workload->name, "twin_of",
                     workload->twin_of, "description", json_from_text(workload->description),
                     "sizes", sizes, "weight", workload->weight, "trained",
                     workload_is_trained(workload), "measured", workload_is_measured(workload),
                     "unit", json_from_text(workload->unit), "better",
                     workload->lower_is_better ? "lower" : "higher", "cores", (int)workload->cores);
}

static json_t *project_to_json(const Plan *plan, const Variant *any)
{
    const Project *project = plan->project;
    g_autoptr(Strings) flags = meson_code_flags(any);
    return json_pack("{so ss so so so so}", "name", json_from_text(project->name), "source",
                     plan->source.fingerprint, "options", strings_to_json(project->options), "only",
                     strings_to_json(project->only), "flags", strings_to_json(flags),
                     "meson_options", meson_options(any));
}

void record_finish(const Plan *plan, json_t *record)
{
    json_t *compilers = json_array(), *workloads = json_array(), *variants = json_array();
    FOR_EACH(const Compiler *, compiler, plan->compilers) {
        json_array_append_new(compilers, compiler_to_json(compiler));
        FOR_EACH(const Variant *, variant, plan->variants)
            if (variant->compiler == compiler && variant->stage != STAGE_INSTRUMENT &&
                (variant->key || variant->dropped))
                json_array_append_new(variants, variant_to_json(variant));
    }
    FOR_EACH(const Workload *, workload, plan->project->workloads)
        json_array_append_new(workloads, workload_to_json(workload));
    const Variant *any =
        plan_find_id(plan, json_text(json_object_get(record, "delivered"), "variant"));
    g_autofree char *dpdk = meson_dependency_version(any, "libdpdk");
    json_object_update_new(
        record, json_pack("{so so so so so so so}", "project", project_to_json(plan, any), "dpdk",
                          json_from_text(dpdk), "compilers", compilers, "workloads", workloads,
                          "profiles", strings_to_json(plan->profiles), "variants", variants,
                          "warnings", warnings_to_json()));
}
