upstream_sanitized = ['case_untested', 'case_costs', 'case_private_sites']
foreach script : ['probes', 'sites']
  cases = run_command('grep', '-oE', '^case_\\w+', script + '.sh', check: true).stdout()
  program = find_program(script + '.sh')
  foreach case : cases.split()
    test(
      ' '.join([script, case.substring(5)]), program,
      args: case,
      env: {'PKTPGO': pktpgo.full_path()},
      depends: [pktpgo, pktpgo_cc],
      suite: ['upstream', case in upstream_sanitized ? 'sanitized' : 'once'],
      timeout: 600,
    )
  endforeach
endforeach
