/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/record.h"

#include "base/installation.h"
#include "base/kept.h"

SCHEMA(COMPILER_RECORD_SCHEMA, CompilerRecord, MEMBER(name), MEMBER(command),
       MEMBER(banner, NULLABLE), MEMBER(problem, NULLABLE));
SCHEMA(RESULT_RECORD_SCHEMA, ResultRecord, MEMBER(compiler), MEMBER(result),
       MEMBER(detail, NULLABLE));
SCHEMA(PROBE_RECORD_SCHEMA, ProbeRecord, MEMBER(name), MEMBER(title), MEMBER(request),
       MEMBER_AS("answers", results, &RESULT_RECORD_SCHEMA));
SCHEMA(COST_SCHEMA, Cost, MEMBER(unmeasured, OPTIONAL),
       MEMBER_AS("actual_ns", actual, NULL, OPTIONAL),
       MEMBER_AS("expected_ns", expected, NULL, OPTIONAL), MEMBER(control),
       MEMBER(slowdown, INLINE));
SCHEMA(FINDING_RECORD_SCHEMA, FindingRecord, MEMBER(name), MEMBER(probe), MEMBER(compiler),
       NESTED(cost, COST_SCHEMA), MEMBER(cost_text));
SCHEMA(UPSTREAM_SCHEMA, UpstreamRecord, MEMBER(format), MEMBER(pktpgo), MEMBER(cpu),
       NESTED(compilers, COMPILER_RECORD_SCHEMA), NESTED(probes, PROBE_RECORD_SCHEMA),
       NESTED(findings, FINDING_RECORD_SCHEMA));

static const char *shareable(const ProbedCompiler *probed, const char *text)
{
    return text ? kept_take(probed_without_paths(probed, text)) : NULL;
}

static CompilerRecord *compiler_record(const ProbedCompiler *probed)
{
    const Compiler *compiler = probed->compiler;
    return KEPT(CompilerRecord, shareable(probed, probed->name), shareable(probed, probed->command),
                compiler ? compiler->banner : NULL, shareable(probed, probed->problem),
                compiler ? compiler->family : NULL);
}

static ProbeRecord *probe_record(const Question *question)
{
    GPtrArray *results = kept_list();
    FOR_EACH(const ProbeResult *, result, question->results)
        g_ptr_array_add(results, KEPT(ResultRecord, shareable(result->probed, result->probed->name),
                                      outcome_name(result->outcome),
                                      shareable(result->probed, result->reason), result->outcome));
    return KEPT(ProbeRecord, question->name,
                kept_take(question_words(question, question->probe->title)),
                question->probe->kind == PROBE_REQUEST, results, question->site != NULL);
}

static FindingRecord *finding_record(const Finding *finding)
{
    const ProbeResult *result = finding->result;
    return KEPT(FindingRecord, finding->name, result->question->name,
                shareable(result->probed, result->probed->name),
                kept_take(cost_brief(&finding->cost)), &finding->cost);
}

const UpstreamRecord *upstream_record(const GPtrArray *compilers, const GPtrArray *questions,
                                      const GPtrArray *findings, const char *cpu)
{
    const UpstreamRecord *record = KEPT(UpstreamRecord, 1, installation_version(), kept_text(cpu),
                                        kept_list(), kept_list(), kept_list());
    FOR_EACH(const ProbedCompiler *, probed, compilers)
        g_ptr_array_add(record->compilers, compiler_record(probed));
    FOR_EACH(const Question *, question, questions)
        g_ptr_array_add(record->probes, probe_record(question));
    FOR_EACH(const Finding *, finding, findings)
        g_ptr_array_add(record->findings, finding_record(finding));
    return record;
}
