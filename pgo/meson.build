support_from_tools = run_command(
  relative_path, get_option('prefix') / tools_dir, get_option('prefix') / support_dir,
  check: true,
).stdout().strip()
configure_file(
  output: 'config.h',
  configuration: {
    'PKTPGO_VERSION': '"@0@"'.format(meson.project_version()),
    'PKTPGO_SOURCE_FOLDER': '"@0@"'.format(meson.project_source_root()),
    'PKTPGO_SUPPORT_FROM_BIN': '"@0@"'.format(support_from_tools),
  },
)

subdir('traffic')

# In the order of the stages: a folder uses only those above it.
driver_sources = files(
  'base/common.c', 'base/console.c', 'base/files.c', 'base/installation.c', 'base/interrupt.c',
  'base/jobs.c', 'base/out.c', 'base/process.c', 'base/stamp.c', 'base/strays.c',

  'machine/cores.c', 'machine/machine.c', 'machine/noise.c',

  'project/hybrid.c',
  'project/command.c', 'project/fields.c', 'project/ini.c', 'project/machine_file.c',
  'project/project.c', 'project/request.c', 'project/selection.c', 'project/workload.c',

  'compiler/choice.c', 'compiler/clang.c', 'compiler/compiler.c', 'compiler/family.c',
  'compiler/gcc.c', 'compiler/gcov.c', 'compiler/gcov_flow.c', 'compiler/sibling.c',
  'compiler/step.c', 'compiler/vary.c',

  'plan/plan.c', 'plan/source.c', 'plan/variant.c',

  'build/build.c', 'build/headers.c', 'build/linked.c', 'build/meson.c', 'build/ninja.c',
  'build/proof.c', 'build/rules.c', 'build/runtime.c', 'build/settings.c',

  'invoke/invocation.c', 'invoke/trial.c',

  'train/control.c', 'train/exercise.c', 'train/mix.c', 'train/train.c',

  'sites/counts.c', 'sites/debug.c', 'sites/record.c', 'sites/site.c', 'sites/tally.c',

  'guide/chain.c', 'guide/design.c', 'guide/guide.c', 'guide/header.c',

  'bundle/adopt.c', 'bundle/bundle.c',

  'check/check.c',

  'measure/contestant.c', 'measure/launch.c', 'measure/layout.c', 'measure/measure.c',
  'measure/padding.c', 'measure/race.c', 'measure/rows.c', 'measure/schedule.c',
  'measure/statistics.c', 'measure/winners.c',

  'study/brief.c', 'study/question.c', 'study/race.c', 'study/record.c', 'study/samples.c',
  'study/study.c',

  'inspect/code.c', 'inspect/emitted.c', 'inspect/explain.c', 'inspect/footprint.c',
  'inspect/image.c', 'inspect/instruction.c', 'inspect/instruments.c', 'inspect/perf.c',
  'inspect/perf_data.c', 'inspect/perf_stat.c', 'inspect/reason.c', 'inspect/shape.c',
  'inspect/shares.c', 'inspect/watch.c',

  'tune/bolt.c', 'tune/breed.c', 'tune/candidate.c', 'tune/confirm.c', 'tune/heat.c',
  'tune/recipe.c', 'tune/refine.c', 'tune/round.c', 'tune/search.c', 'tune/tune.c',

  'deliver/deliver.c',

  'report/chart.c', 'report/chart_html.c', 'report/chart_text.c', 'report/flatten.c',
  'report/html.c', 'report/markup.c', 'report/style.c',
  'report/document.c', 'report/markdown.c', 'report/text.c',
  'report/answer.c', 'report/figures.c', 'report/provenance.c', 'report/report.c', 'report/view.c',
  'report/cells.c', 'report/csv.c', 'report/inspection.c', 'report/overview.c', 'report/several.c',
  'report/sites.c', 'report/study.c', 'report/study_words.c', 'report/tune.c',

  'pipeline/pipeline.c', 'pipeline/record.c',

  'upstream/ask.c', 'upstream/candidate.c', 'upstream/cost.c', 'upstream/draft.c',
  'upstream/finding.c', 'upstream/probe.c', 'upstream/question.c', 'upstream/reproducer.c',
  'upstream/sizes.c', 'upstream/summary.c', 'upstream/suspects.c', 'upstream/upstream.c',

  'cli/afterwards.c', 'cli/arguments.c', 'cli/doctor.c', 'cli/init.c', 'cli/opening.c', 'cli/options.c',
  'cli/report.c', 'cli/sites.c', 'cli/stages.c', 'cli/tune.c', 'cli/upstream.c',
)

driver_needs = [
  glib_dep, jansson_dep, traffic_dep, control_dep,
  dependency('libelf'), dependency('libdw'), cc.find_library('m'),
]
driver_dep = declare_dependency(
  link_with: static_library(
    'driver', driver_sources,
    c_pch: 'base/common.h',  # GLib's headers are half of the time that these files take
    dependencies: driver_needs,
    override_options: 'optimization=' + (get_option('b_sanitize') == 'none' ? '1' : '0'),
  ),
  dependencies: driver_needs,
)
driver_programs = {'pktpgo': {'sources': files('cli/main.c'), 'dependencies': driver_dep}}
