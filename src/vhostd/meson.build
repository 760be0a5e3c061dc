vhostd_programs = {
  'pktpgo-vhostd': {
    'sources': files('bridge.c', 'events.c', 'main.c', 'options.c', 'report.c'),
    'c_args': subject_args,
    'dependencies': [vhost_user_dep, hooks_dep],
  },
}
