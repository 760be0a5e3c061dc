# For each script: the cases that 'make test' runs under the sanitizers, with GCC.
release_sanitized = {
  'bundles': ['case_trained_folder'],
  'interface': [],
  'projects': ['case_histogram'],
  'reports': ['case_render', 'case_side_by_side', 'case_sites'],
}

foreach script, sanitized : release_sanitized
  cases = run_command('grep', '-oE', '^(case|each)_\\w+', script + '.sh', check: true).stdout()
  # By its path, since the end-to-end tests have scripts of the same names.
  program = find_program(meson.current_source_dir() / script + '.sh')
  foreach case : cases.split()
    foreach compiler : case.startswith('each_') ? ['gcc', 'clang-19'] : ['']
      test(
        ' '.join(['release', script, case.substring(5), compiler]).strip(), program,
        args: [case, compiler],
        env: {'PKTPGO': pktpgo.full_path()},
        depends: [pktpgo, pktpgo_cc, pktpgo_testpmd, pktpgo_bench, pktpgo_vhostd],
        suite: ['release', case in sanitized and compiler != 'clang-19' ? 'sanitized' : 'once'],
        timeout: 600,
      )
    endforeach
  endforeach
endforeach

test(
  'release libraries',
  executable('release_user', 'user.c', dependencies: [vhost_user_dep, pktcpy_dep, hooks_dep]),
  suite: ['release', 'once'],
)
